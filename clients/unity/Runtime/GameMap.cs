using Madang.Api.Content;
using Madang.Api.Room;

namespace Madang
{
    /// <summary>One map, with its walls.</summary>
    public sealed class GameMap
    {
        internal GameMap(Map data, Walls walls)
        {
            Data = data;
            Walls = walls;
        }

        /// <summary>Its name, zones, NPCs and portals.</summary>
        public Map Data { get; }

        /// <summary>Its bounds, and the bits behind <see cref="IsBlocked"/>.</summary>
        public Walls Walls { get; }

        /// <summary>Whether the cell is a wall, or outside the map.</summary>
        public bool IsBlocked(Cell cell)
        {
            int column = cell.X - Walls.MinX;
            int row = cell.Y - Walls.MinY;
            if (column < 0 || column >= Walls.Width || row < 0 || row >= Walls.Height) return true;
            int bit = row * Walls.Width + column;
            return (Walls.Blocked[bit / 8] & (1 << (bit % 8))) != 0;
        }

        /// <summary>Whether the map allows the step. A diagonal cuts no corner.</summary>
        public bool CanStep(Cell from, Direction direction)
        {
            Cell to = from.Ahead(direction);
            if (to.X == from.X || to.Y == from.Y) return !IsBlocked(to);
            return Data.Directions == 8 && !IsBlocked(to) &&
                !IsBlocked(new Cell(to.X, from.Y)) && !IsBlocked(new Cell(from.X, to.Y));
        }

        /// <summary>Whether a portal is on the cell.</summary>
        public bool HasPortal(Cell cell) => Data.Portals.Exists(p => p.X == cell.X && p.Y == cell.Y);
    }
}
