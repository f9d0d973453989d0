using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Madang;
using Madang.Api.Quest;
using Madang.Api.Room;

static class PlayTests
{
    const int Granny = 1, MoleQuest = 1, Mole = 1, Whack = 1, Village = 1, Field = 2;

    static QuestAtNpc Errand => new QuestAtNpc { NpcId = Granny, QuestId = MoleQuest };

    static async Task HuntMoles(Client ada)
    {
        while (ada.View.Quests[MoleQuest].State != QuestState.Ready)
        {
            Direction toward = Direction.Unspecified;
            Func<Cell, Direction> moleBeside = cell => Walking.Sides.FirstOrDefault(side =>
                ada.View.Entities.Values.Any(each => each.Kind == EntityKind.Monster &&
                    each.ContentId == Mole && each.Hp > 0 && Cell.Of(each).Equals(cell.Ahead(side))));
            await Game.Until(() =>
            {
                ada.StepToward(cell => moleBeside(cell) != Direction.Unspecified);
                toward = moleBeside(ada.Here());
                return toward != Direction.Unspecified;
            });
            ada.Send(new ClientFrame { Turn = toward });
            await ada.Ask(new ClientFrame { Cast = Whack });
        }
    }

    public static async Task AQuestIsFinishedAndStaysSoAfterANewLogin()
    {
        string secret = DeviceLogin.NewSecret();
        Client ada = await Game.NewPlayer(secret);
        var shown = new HashSet<Entity>(ada.View.Entities.Values);
        ada.View.Entered += entity => shown.Add(entity);
        ada.View.Left += entity => Expect.That(shown.Remove(entity), "what leaves had entered");
        int kills = 0;
        ada.View.Happened += what => kills += what.Kind == EventKind.Death && what.Actor == ada.View.Me.Handle ? 1 : 0;

        await ada.WalkToNpc(Granny);
        NpcDialogue said = (await ada.Ask(new ClientFrame { Talk = Granny })).Value.Dialogue;
        Expect.That(said.Offers[0].Dialogue.ClearLine.StartsWith("아이고"), "Korean arrives whole");
        Expect.Ok(await ada.Ask(new ClientFrame { Accept = Errand }));
        Expect.Refused(Reason.QuestNotReady, await ada.Ask(new ClientFrame { TurnIn = Errand }));
        await ada.WalkToMap(Field);
        await HuntMoles(ada);
        await ada.WalkToMap(Village);
        await ada.WalkToNpc(Granny);
        Expect.Ok(await ada.Ask(new ClientFrame { TurnIn = Errand }));
        await Game.Until(() => ada.View.Inventory.Money == 30);
        Expect.That(kills >= 3 && shown.SetEquals(ada.View.Entities.Values), "the events told all");
        ada.Dispose();

        Client again = await Game.NewPlayer(secret);
        Expect.Equal((ada.PlayerId, "아다", 30L), (again.PlayerId, again.View.Me.Name, again.View.Inventory.Money));
        Expect.Equal(QuestState.Completed, again.View.Quests[MoleQuest].State);
        Expect.Equal("The Radish Robbers", again.Content.Quests[MoleQuest].Title);
    }

    public static async Task RefusalsAreTypedAndNoAskIsLeftWaiting()
    {
        Client ada = Game.NewClient();
        Expect.Refused(Reason.Unavailable, await ada.Ask(new ClientFrame { Talk = Granny }));
        Expect.Refused(Reason.UnknownRoom, await ada.Start(new JoinRoomRequest { RoomCode = "ZZZZZZ" }));
        Expect.Equal(ClientStatus.Closed, ada.Status);
        Expect.Ok(await ada.Start());

        Refusal heard = null;
        ada.Refused += why => heard = why;
        ada.Send(new ClientFrame { Cast = 999 });
        await Game.Until(() => heard != null);
        Expect.Equal(Reason.UnknownSkill, heard.Reason);
        Expect.Refused(Reason.UnknownSkill, await ada.Ask(new ClientFrame { Cast = 999 }));
        Expect.Refused(Reason.MalformedFrame, await ada.Ask(new ClientFrame()));
        Expect.Refused(Reason.LimitExceeded, await ada.Ask(new ClientFrame { Chat = new string('a', 300) }));
        Expect.Refused(Reason.LimitExceeded, await ada.Ask(new ClientFrame { Chat = new string('a', 9000) }));
        Expect.Ok(await ada.Ask(new ClientFrame { Turn = Direction.Left }));
        Expect.Equal(Direction.Left, ada.View.Me.Facing);

        var asks = Enumerable.Range(0, 257).Select(_ => ada.Ask(new ClientFrame { Turn = Direction.Up })).ToList();
        Expect.Refused(Reason.Busy, await asks.Last());
        ada.Dispose();
        Expect.Refused(Reason.Unavailable, await asks.First());
    }

    public static async Task AStepIsPredictedAndPaced()
    {
        Client ada = await Game.NewPlayer();
        Cell start = ada.Here();
        ada.StepToward(cell => !cell.Equals(start));
        Cell guess = ada.Walker.Position;
        Expect.Equal((start, 1), (ada.Here(), guess.DistanceTo(start)));
        await Game.Until(() => ada.Here().Equals(guess));
        Expect.Equal(guess, ada.Walker.Position);
        Expect.That(Enumerable.Range(0, 50).Count(_ => ada.Walker.Step(Direction.Up)) < 5, "steps wait their turn");
        Expect.That(ada.Map.IsBlocked(new Cell(0, 0)) && !ada.Map.IsBlocked(start), "walls are where they are");
    }

    public static async Task AHandlerThatThrowsLosesNothing()
    {
        Client ada = Game.NewClient(polled: false);
        int faults = 0, entered = 0;
        ada.View.Entered += _ => { throw new DivideByZeroException(); };
        ada.View.Entered += _ => entered++;
        var starting = ada.Start();
        await Game.Until(() =>
        {
            try
            {
                ada.Poll();
            }
            catch (AggregateException all)
            {
                faults += all.InnerExceptions.Count;
            }
            return starting.IsCompleted;
        });
        Expect.Ok(await starting);
        Expect.That(entered > 1 && faults == entered, "each handler ran, and each fault was thrown");
    }

    public static async Task ASecondLoginTakesOverAndTheFirstStops()
    {
        string secret = DeviceLogin.NewSecret();
        Client first = await Game.NewPlayer(secret);
        Refusal why = null;
        first.StatusChanged += reason => why = reason;
        await Game.NewPlayer(secret);
        await Game.Until(() => why != null);
        Expect.Equal((ClientStatus.Closed, Reason.SessionReplaced), (first.Status, why.Reason));
    }

    public static async Task FriendsMeetByCodeAndGoBackToTheWorld()
    {
        Client ada = await Game.NewPlayer(), bo = await Game.NewPlayer();
        RoomInfo room = (await ada.Join(new JoinRoomRequest { Mode = "hide-and-seek", InviteOnly = true })).Value;
        Expect.Refused(Reason.UnknownRoom, await bo.Join(new JoinRoomRequest { RoomCode = "ZZZZZZ" }));
        Expect.Ok(await bo.Join(new JoinRoomRequest { RoomCode = room.RoomCode }));
        await Game.Until(() => ada.View.Match.Roster.Count == 2 && ada.View.SecondsLeft > 0);
        Expect.Equal(Village, (await bo.ReturnToWorld()).Value.MapId);
        Expect.Equal(null, bo.View.Match);
    }
}
