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

        Game.Order("crash-room");
        Expect.Refused(Reason.Unavailable, await ada.Ask(new ClientFrame { Talk = 1 }));
        await Game.Until(() => ada.Status == ClientStatus.Playing);
        Expect.Equal("Connecting Playing", string.Join(" ", statuses));
        await ada.WalkToNpc(1);
        Expect.Ok(await ada.Ask(new ClientFrame { Talk = 1 }));
        Expect.Equal(1, ada.View.Quests.Keys.Single());
    }
}
