using System.Collections.Generic;
using System.Linq;
using Madang;
using Madang.Api.Quest;
using Madang.Api.Room;
using UnityEngine;

/// <summary>
/// Put this on the camera of an empty scene. The arrow keys walk, and Space talks to an NPC and
/// takes or hands in its quests. What is said goes to the console.
/// </summary>
public sealed class Walkabout : MonoBehaviour
{
    public string server = "http://localhost:7403";

    private readonly Dictionary<Entity, GameObject> bodies = new Dictionary<Entity, GameObject>();
    private readonly List<GameObject> walls = new List<GameObject>();
    private GameMap shownMap;
    private Client client;

    private async void Start()
    {
        if (!PlayerPrefs.HasKey("madang-secret"))
        {
            PlayerPrefs.SetString("madang-secret", DeviceLogin.NewSecret());
            PlayerPrefs.Save();
        }
        client = new Client(server, DeviceLogin.With(PlayerPrefs.GetString("madang-secret")));
        client.StatusChanged += why => Debug.Log($"{client.Status} {why}");
        client.Refused += why => Debug.Log(why.Message);
        client.View.QuestChanged += quest => Debug.Log($"{quest.Title}: {quest.State}");
        client.View.Entered += entity => bodies[entity] = Place(PrimitiveType.Sphere, Cell.Of(entity));
        client.View.Left += entity =>
        {
            Destroy(bodies[entity]);
            bodies.Remove(entity);
        };
        await client.Start();
    }

    private void Update()
    {
        client.Poll();
        if (client.Status != ClientStatus.Playing) return;

        if (Input.GetKey(KeyCode.UpArrow)) client.Walker.Step(Direction.Up);
        if (Input.GetKey(KeyCode.RightArrow)) client.Walker.Step(Direction.Right);
        if (Input.GetKey(KeyCode.DownArrow)) client.Walker.Step(Direction.Down);
        if (Input.GetKey(KeyCode.LeftArrow)) client.Walker.Step(Direction.Left);
        if (Input.GetKeyDown(KeyCode.Space)) Talk();

        if (client.Map != shownMap) ShowWalls(client.Map);
        foreach (KeyValuePair<Entity, GameObject> each in bodies)
        {
            bool isMe = each.Key == client.View.Me;
            Cell cell = isMe ? client.Walker.Position : Cell.Of(each.Key);
            Transform body = each.Value.transform;
            float stride = System.Math.Max(each.Key.Speed, 5) * Time.deltaTime;
            body.position = Vector3.MoveTowards(body.position, new Vector3(cell.X, cell.Y, 0), stride);
            if (isMe) transform.position = new Vector3(body.position.x, body.position.y, -15);
        }
    }

    private void OnDestroy() => client?.Dispose();

    private static GameObject Place(PrimitiveType shape, Cell cell)
    {
        GameObject thing = GameObject.CreatePrimitive(shape);
        thing.transform.position = new Vector3(cell.X, cell.Y, 0);
        return thing;
    }

    private void ShowWalls(GameMap map)
    {
        foreach (GameObject wall in walls) Destroy(wall);
        walls.Clear();
        shownMap = map;
        if (map == null) return;
        foreach (int y in Enumerable.Range(map.Walls.MinY, map.Walls.Height))
        {
            foreach (int x in Enumerable.Range(map.Walls.MinX, map.Walls.Width))
            {
                if (map.IsBlocked(new Cell(x, y))) walls.Add(Place(PrimitiveType.Cube, new Cell(x, y)));
            }
        }
    }

    private async void Talk()
    {
        Entity npc = client.View.Entities.Values
            .Where(entity => entity.Kind == EntityKind.Npc)
            .OrderBy(entity => Cell.Of(entity).DistanceTo(client.Walker.Position))
            .FirstOrDefault();
        if (npc == null) return;
        Result<Reply> talk = await client.Ask(new ClientFrame { Talk = npc.ContentId });
        if (!talk.Ok)
        {
            Debug.Log(talk.Refusal.Reason == Reason.OutOfReach ? "Come closer." : talk.Refusal.Message);
            return;
        }
        Debug.Log($"{talk.Value.Dialogue.NpcName}: {talk.Value.Dialogue.IdleLine}");
        foreach (QuestOffer offer in talk.Value.Dialogue.Offers)
        {
            var quest = new QuestAtNpc { NpcId = npc.ContentId, QuestId = offer.QuestId };
            if (offer.State == OfferState.Available) client.Send(new ClientFrame { Accept = quest });
            quest.ChoiceItemId = offer.Reward?.Choices.FirstOrDefault()?.ItemId;
            if (offer.State == OfferState.Ready) client.Send(new ClientFrame { TurnIn = quest });
        }
    }
}
