using System;
using System.Collections.Generic;
using Madang.Api.Quest;
using Madang.Api.Room;

namespace Madang
{
    /// <summary>What the server has told this player: the sum of its frames. Do not change it.</summary>
    public sealed class Replica
    {
        private readonly Dictionary<uint, Entity> entities = new Dictionary<uint, Entity>();
        private readonly Dictionary<int, QuestProgress> quests = new Dictionary<int, QuestProgress>();
        private readonly Dispatcher dispatcher;
        private double matchHeardAt;

        internal Replica(Dispatcher dispatcher)
        {
            this.dispatcher = dispatcher;
        }

        /// <summary>An entity has come into view. It is the same object until it has left.</summary>
        public event Action<Entity> Entered;

        /// <summary>An entity is out of view. At a snapshot all leave, and then enter anew.</summary>
        public event Action<Entity> Left;

        /// <summary>Damage, a cast, chat and the like. The entities that it names are in view.</summary>
        public event Action<RoomEvent> Happened;

        /// <summary>A quest has changed. After a join, this is raised for every quest.</summary>
        public event Action<QuestProgress> QuestChanged;

        /// <summary>What is in view, by handle.</summary>
        public IReadOnlyDictionary<uint, Entity> Entities => entities;

        /// <summary>The player's quests, by id.</summary>
        public IReadOnlyDictionary<int, QuestProgress> Quests => quests;

        /// <summary>The player's own entity.</summary>
        public Entity Me { get; private set; } = new Entity();

        /// <summary>The room.</summary>
        public RoomInfo Room { get; private set; } = new RoomInfo();

        /// <summary>The player's private state.</summary>
        public Self Self { get; private set; } = new Self();

        /// <summary>Null in the world.</summary>
        public Match Match { get; private set; }

        /// <summary>Money, level, bag and mail.</summary>
        public Api.Inventory.Inventory Inventory { get; private set; } = new Api.Inventory.Inventory();

        /// <summary>Until the match's phase ends; null where it has no deadline.</summary>
        public double? SecondsLeft => Match?.RemainingMs > 0
            ? Math.Max(0, matchHeardAt + Match.RemainingMs / 1000.0 - Dispatcher.Now)
            : (double?)null;

        /// <exception cref="KeyNotFoundException">The frame names a handle that is not in view.</exception>
        internal void Apply(ServerFrame frame, bool answersJoin)
        {
            if (frame.Snapshot != null)
            {
                foreach (uint handle in new List<uint>(entities.Keys)) Remove(handle);
                Room = frame.Snapshot.Room;
                Self = new Self();
                Match = null;
            }
            foreach (Entity entity in frame.Entered) entities[entity.Handle] = entity;
            if (frame.Snapshot != null) Me = entities[frame.Snapshot.Self];
            foreach (uint step in frame.Steps) Step(entities[step >> 3], (Direction)((step & 7) + 1));
            foreach (Change change in frame.Changes) Overwrite(entities[change.Handle], change);

            Self = frame.Self ?? Self;
            Inventory = frame.Inventory ?? Inventory;
            if (frame.Match != null)
            {
                Match = frame.Match;
                matchHeardAt = Dispatcher.Now;
            }
            if (answersJoin) quests.Clear();
            foreach (QuestProgress quest in frame.Quests) quests[quest.QuestId] = quest;

            foreach (Entity entity in frame.Entered) dispatcher.Raise(Entered, entity);
            foreach (RoomEvent happening in frame.Events) dispatcher.Raise(Happened, happening);
            foreach (uint handle in frame.Left) Remove(handle);
            foreach (QuestProgress quest in frame.Quests) dispatcher.Raise(QuestChanged, quest);
        }

        private static void Step(Entity entity, Direction direction)
        {
            Cell to = Cell.Of(entity).Ahead(direction);
            entity.X = to.X;
            entity.Y = to.Y;
            entity.Facing = direction;
        }

        private static void Overwrite(Entity entity, Change change)
        {
            entity.X = change.X ?? entity.X;
            entity.Y = change.Y ?? entity.Y;
            entity.Facing = change.Facing ?? entity.Facing;
            entity.Hp = change.Hp ?? entity.Hp;
            entity.MaxHp = change.MaxHp ?? entity.MaxHp;
            entity.Speed = change.Speed ?? entity.Speed;
            entity.Owner = change.Owner ?? entity.Owner;
            entity.Role = change.Role ?? entity.Role;
            entity.Carried = change.Carried ?? entity.Carried;
            entity.Kept = change.Kept ?? entity.Kept;
            entity.State = change.State ?? entity.State;
        }

        private void Remove(uint handle)
        {
            Entity entity = entities[handle];
            entities.Remove(handle);
            dispatcher.Raise(Left, entity);
        }
    }
}
