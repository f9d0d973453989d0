using System;
using Madang.Api.Room;

namespace Madang
{
    /// <summary>A cell of a map.</summary>
    public struct Cell : IEquatable<Cell>
    {
        // By the number of a Direction.
        private static readonly int[] StepX = { 0, 0, 1, 1, 1, 0, -1, -1, -1 };
        private static readonly int[] StepY = { 0, 1, 1, 0, -1, -1, -1, 0, 1 };

        /// <summary>The cell in this column and row.</summary>
        public Cell(int x, int y)
        {
            X = x;
            Y = y;
        }

        /// <summary>The column, which grows to the right.</summary>
        public int X { get; }

        /// <summary>The row, which grows upward.</summary>
        public int Y { get; }

        /// <summary>Where an entity stands.</summary>
        public static Cell Of(Entity entity) => new Cell(entity.X, entity.Y);

        /// <summary>The cell one step away.</summary>
        public Cell Ahead(Direction direction) =>
            new Cell(X + StepX[(int)direction], Y + StepY[(int)direction]);

        /// <summary>As the server measures reach: a diagonal counts as one.</summary>
        public int DistanceTo(Cell other) => Math.Max(Math.Abs(X - other.X), Math.Abs(Y - other.Y));

        /// <inheritdoc/>
        public bool Equals(Cell other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override bool Equals(object other) => other is Cell && Equals((Cell)other);

        /// <inheritdoc/>
        public override int GetHashCode() => unchecked(X * 4099 + Y);

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y})";
    }
}
