using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Madang;
using Madang.Api.Inventory;
using Madang.Api.Quest;

static class GatewayTests
{
    static Gateway Trusted() => Game.NewGateway(Game.Order("token"));

    static string NewId() => Guid.NewGuid().ToString();

    public static async Task AStudiosOwnServerFinishesAQuest()
    {
        Gateway madang = Trusted();
        string ada = NewId();
        var turnIn = new TurnInQuestRequest { PlayerId = ada, NpcId = 1, QuestId = 1 };
        Result<TurnInQuestResponse> early = await madang.Repeat(() => madang.Quests.TurnInQuest(turnIn));
        Expect.Refused(Reason.QuestNotActive, early);
        Expect.Equal(early.Refusal, Expect.Throws<RefusedException>(() => early.Value.ToString()).Refusal);

        Expect.Ok(await madang.Quests.AcceptQuest(new AcceptQuestRequest { PlayerId = ada, NpcId = 1, QuestId = 1 }));
        var kills = new QuestEvent { PlayerId = ada, RequestId = NewId(), Kill = new KillEvent { MonsterId = 1, Count = 3 } };
        Expect.Ok(await madang.Quests.ReportEvents(new ReportEventsRequest { Events = { kills } }));
        Expect.Equal(30L, (await madang.Quests.TurnInQuest(turnIn)).Value.Reward.Money);

        var ledger = (await madang.Inventory.ListLedger(new ListLedgerRequest { PlayerId = ada })).Value;
        TimeSpan age = DateTimeOffset.Now - ledger.Entries.First().Time.Value;
        Expect.That(age.Duration().TotalMinutes < 10, "the ledger's time is now");
    }

    public static async Task RepeatCarriesACallOverAnOutageAndPaysOnce()
    {
        Gateway madang = Trusted();
        var gift = new TransactRequest
        {
            PlayerId = NewId(), RequestId = NewId(), Reason = "gift",
            Give = { new ItemCount { ItemId = GameContent.Money, Count = 5000000000 } },
        };
        Expect.Ok(await madang.Inventory.Transact(gift));
        Game.Order("crash_room");
        var again = (await madang.Repeat(() => madang.Inventory.Transact(gift))).Value;
        Expect.Equal((true, 5000000000L), (again.Replayed, again.Inventory.Money));
    }

    public static async Task RepeatNeverCallsAnUnknownOutcomeRefused()
    {
        Gateway madang = Game.NewGateway(null);
        Func<string, string, Task<Result<string>>> after = (first, second) =>
        {
            int tries = 0;
            return madang.Repeat(
                () => Task.FromResult(new Result<string>(new Refusal(tries++ == 0 ? first : second, ""))), 2);
        };
        Expect.Refused(Reason.Unavailable, await after("UNAVAILABLE", "BUSY"));
        Expect.Refused(Reason.Unavailable, await after("UNAVAILABLE", "TOKEN_EXPIRED"));
        Expect.Refused(Reason.BagFull, await after("UNAVAILABLE", "BAG_FULL"));
        Expect.Refused(Reason.Busy, await after("BUSY", "BUSY"));
    }

    public static async Task CallsWithAnExpiredTokenShareOneLogin()
    {
        LogIn device = DeviceLogin.With(DeviceLogin.NewSecret());
        int logins = 0;
        Client ada = Game.NewClient(gateway =>
        {
            logins++;
            return device(gateway);
        });
        Expect.Ok(await ada.Start());
        await Game.ExpireToken(ada);
        var request = new GetInventoryRequest { PlayerId = ada.PlayerId };
        var calls = Enumerable.Range(0, 5).Select(_ => ada.Gateway.Inventory.GetInventory(request)).ToList();
        foreach (var call in calls) Expect.Ok(await call);
        Expect.Equal(2, logins);
    }

    public static async Task OpenCallsAreBoundedAndEndWithTheGateway()
    {
        Gateway madang = Trusted();
        var calls = Enumerable.Range(0, Gateway.MostOpenCalls + 1)
            .Select(_ => madang.Inventory.GetInventory(new GetInventoryRequest { PlayerId = "ada" }))
            .ToList();
        Expect.Refused(Reason.Busy, await calls.Last());
        Expect.Ok(await calls[0]);
        Expect.Ok(await calls[Gateway.MostOpenCalls - 1]);
        var open = madang.Inventory.GetInventory(new GetInventoryRequest { PlayerId = "ada" });
        madang.Dispose();
        Expect.Refused(Reason.Unavailable, await open);
    }

    public static async Task MistakesAreNamed()
    {
        Expect.Throws<ArgumentException>(() => new Gateway("localhost:7403"));
        Gateway madang = Game.NewGateway(null);
        Expect.Refused(Reason.TokenMissing, await madang.Quests.ListQuests(new ListQuestsRequest()));
        var other = new Thread(() => Expect.Throws<InvalidOperationException>(madang.Poll));
        other.Start();
        other.Join();
    }
}
