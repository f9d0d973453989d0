using System.Collections.Generic;
using System.Linq;
using Madang.Api.Content;
using Madang.Api.Room;

namespace Madang
{
    /// <summary>What the server tells clients of the game's content, by id.</summary>
    public sealed class GameContent
    {
        /// <summary>The item id of money, which has no entry in <see cref="Items"/>.</summary>
        public const int Money = 1000;

        internal GameContent(GetContentResponse response)
        {
            Version = response.Version;
            Data = response.Data ?? new GameData();
            LevelExp = response.LevelExp;
            Quests = Data.Quests.ToDictionary(each => each.Id);
            Npcs = Data.Npcs.ToDictionary(each => each.Id);
            Items = Data.Items.ToDictionary(each => each.Id);
            Monsters = Data.Monsters.ToDictionary(each => each.Id);
            Skills = Data.Skills.ToDictionary(each => each.Id);
            Props = Data.Props.ToDictionary(each => each.Id);
            Modes = Data.Modes.ToDictionary(each => each.Name);
            Maps = Data.Maps.Zip(response.Walls, (map, walls) => new GameMap(map, walls))
                .ToDictionary(each => each.Data.Id);
        }

        /// <summary>Changes whenever the content does.</summary>
        public string Version { get; }

        /// <summary>All of it, with the rules.</summary>
        public GameData Data { get; }

        /// <summary>All the experience needed to reach each level, from level 1.</summary>
        public IReadOnlyList<long> LevelExp { get; }

        /// <summary>Titles, summaries, goals and rewards.</summary>
        public IReadOnlyDictionary<int, Api.Content.Quest> Quests { get; }

        /// <summary>Names, quests and shops.</summary>
        public IReadOnlyDictionary<int, Npc> Npcs { get; }

        /// <summary>Names, icons and figures.</summary>
        public IReadOnlyDictionary<int, Item> Items { get; }

        /// <summary>Names, levels and prefabs.</summary>
        public IReadOnlyDictionary<int, Monster> Monsters { get; }

        /// <summary>Names, costs and cooldowns.</summary>
        public IReadOnlyDictionary<int, Skill> Skills { get; }

        /// <summary>The kinds of prop.</summary>
        public IReadOnlyDictionary<int, Prop> Props { get; }

        /// <summary>The match modes, by name.</summary>
        public IReadOnlyDictionary<string, Mode> Modes { get; }

        /// <summary>The maps, with their walls.</summary>
        public IReadOnlyDictionary<int, GameMap> Maps { get; }
    }
}
