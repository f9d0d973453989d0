using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Madang;
using Madang.Api.Room;

static class Walking
{
    public static readonly Direction[] Sides = { Direction.Up, Direction.Right, Direction.Down, Direction.Left };

    public static Cell Here(this Client client) => Cell.Of(client.View.Me);

    // One step along a shortest way around walls, creatures and portals.
    public static void StepToward(this Client client, Func<Cell, bool> isGoal)
    {
        Cell start = client.Walker.Position;
        var firstStep = client.View.Entities.Values
            .Where(other => other.Hp > 0 && other != client.View.Me)
            .Select(Cell.Of).Concat(new[] { start }).Distinct()
            .ToDictionary(cell => cell, _ => Direction.Unspecified);
        for (var open = new Queue<Cell>(new[] { start }); open.Count > 0;)
        {
            Cell cell = open.Dequeue();
            if (isGoal(cell))
            {
                client.Walker.Step(firstStep[cell]);
                return;
            }
            if (client.Map.HasPortal(cell)) continue;
            foreach (Direction side in Sides.Where(side => client.Map.CanStep(cell, side)))
            {
                if (firstStep.ContainsKey(cell.Ahead(side))) continue;
                firstStep[cell.Ahead(side)] = cell.Equals(start) ? side : firstStep[cell];
                open.Enqueue(cell.Ahead(side));
            }
        }
    }

    public static Task WalkToNpc(this Client client, int id)
    {
        var place = client.Map.Data.Npcs.Single(npc => npc.NpcId == id);
        Func<Cell, bool> isNear = cell => cell.DistanceTo(new Cell(place.X, place.Y)) <= 1;
        return Game.Until(() =>
        {
            client.StepToward(isNear);
            return isNear(client.Here()) && client.Here().Equals(client.Walker.Position);
        });
    }

    public static Task WalkToMap(this Client client, int id) => Game.Until(() =>
    {
        if (client.View.Room.MapId == id) return client.Status == ClientStatus.Playing;
        var portal = client.Map.Data.Portals.Single(each => each.ToMap == id);
        client.StepToward(new Cell(portal.X, portal.Y).Equals);
        return false;
    });
}
