using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Madang;
using Madang.Api.Room;

static class NodeTests
{
    public static async Task PlayGoesOnAfterTheRoomServiceIsKilled()
    {
        LogIn device = DeviceLogin.With(DeviceLogin.NewSecret());
        int logins = 0;
        Client ada = Game.NewClient(gateway =>
        {
            if (++logins == 2) throw new TimeoutException("the studio's accounts are down too");
            return device(gateway);
        });
        Expect.Ok(await ada.Start());
        await ada.WalkToNpc(1);
        Expect.Ok(await ada.Ask(new ClientFrame { Accept = new QuestAtNpc { NpcId = 1, QuestId = 1 } }));
        var statuses = new List<ClientStatus>();
        ada.StatusChanged += _ => statuses.Add(ada.Status);

        Game.Order("crash_room");
        Expect.Refused(Reason.Unavailable, await ada.Ask(new ClientFrame { Talk = 1 }));
        await Game.Until(() => ada.Status == ClientStatus.Playing);
        Expect.Equal("Connecting Playing", string.Join(" ", statuses));
        await ada.WalkToNpc(1);
        Expect.Ok(await ada.Ask(new ClientFrame { Talk = 1 }));
        Expect.Equal(1, ada.View.Quests.Keys.Single());
    }

    public static async Task TheContentIsFetchedAgainWhenItsVersionChanges()
    {
        Client ada = await Game.NewPlayer();
        GameContent heard = null;
        ada.ContentChanged += content => heard = content;
        string name = Guid.NewGuid().ToString();
        Game.Order($"rename_granny {name}");
        await Game.Until(() => heard != null);
        Expect.Equal((name, ada.View.Room.ContentVersion), (ada.Content.Npcs[1].Name, heard.Version));
    }

    public static async Task RedirectsLeadToAnotherNodeAndBackWhenItStops()
    {
        LogIn device = DeviceLogin.With(DeviceLogin.NewSecret());
        int logins = 0;
        Client ada = Game.NewClient(gateway =>
        {
            if (++logins == 2) throw new TimeoutException("the studio's accounts are down");
            return device(gateway);
        });
        Expect.Ok(await ada.Start());
        var causes = new List<Reason?>();
        ada.StatusChanged += why => causes.Add(why?.Reason);
        string second = Game.Order("add_node");

        // The world is on the first node, so the second sends its callers there.
        Client bo = Game.NewClient(server: second);
        Expect.Ok(await bo.Start());
        await Game.Until(() => ada.View.Entities.Values.Any(each => each.Name == bo.PlayerId));

        // Neither an expired token nor a failed login makes the redirect lose its room.
        await Game.ExpireToken(ada);
        // A new room opens on the emptier node, once the first has heard of it.
        var match = new JoinRoomRequest { Mode = "hide-and-seek", InviteOnly = true };
        string code = (await ada.Join(match)).Value.RoomCode;
        while (causes.Count == 0)
        {
            Expect.Ok(await ada.ReturnToWorld());
            code = (await ada.Join(match)).Value.RoomCode;
        }
        Expect.Equal("Redirected,", string.Join(",", causes));
        Expect.Equal((3, match.Mode), (logins, ada.View.Room.Mode));
        Client cy = Game.NewClient();
        Expect.Equal(code, (await cy.Start(new JoinRoomRequest { RoomCode = code })).Value.RoomCode);

        Game.Order("stop_node");
        await Game.Until(() => causes.Count == 4 && ada.View.Match?.Roster.Count == 2);
        Expect.Equal(("Redirected,,Redirected,", code), (string.Join(",", causes), ada.View.Room.RoomCode));
        Expect.Ok(await ada.Ask(new ClientFrame { Ready = true }));
    }
}
