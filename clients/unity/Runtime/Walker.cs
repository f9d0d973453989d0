using System;
using System.Collections.Generic;
using System.Linq;
using Madang.Api.Room;

namespace Madang
{
    /// <summary>Sends steps at the player's speed, and predicts where they lead.</summary>
    public sealed class Walker
    {
        // How far the drawn player may run ahead of the server.
        private const double MostSecondsAhead = 0.6;

        private readonly Client client;
        private readonly List<Move> unacked = new List<Move>();
        private double dueAt;

        internal Walker(Client client)
        {
            this.client = client;
        }

        /// <summary>
        /// Where to draw the player: the server's cell, plus the steps on their way that nothing
        /// blocks. A wrong guess lasts only until its ack.
        /// </summary>
        public Cell Position
        {
            get
            {
                Cell cell = Cell.Of(client.View.Me);
                foreach (Move move in unacked)
                {
                    if (IsOpen(cell, move.Direction)) cell = cell.Ahead(move.Direction);
                }
                return cell;
            }
        }

        /// <summary>Steps if a step is due, and says whether. Call it while a key is held.</summary>
        public bool Step(Direction direction)
        {
            if (direction < Direction.Up || direction > Direction.UpLeft) return false;
            double now = Dispatcher.Now;
            if (now < dueAt || !MayStep()) return false;
            Result<uint> sent = client.Send(new ClientFrame { Move = direction });
            if (!sent.Ok) return false;
            unacked.Add(new Move { Seq = sent.Value, Direction = direction });
            bool isDiagonal = (int)direction % 2 == 0;
            double seconds = (isDiagonal ? Math.Sqrt(2) : 1) / client.View.Me.Speed;
            // Frames come late. Counting from when the step was due keeps the speed right.
            dueAt = (now - dueAt < seconds / 2 ? dueAt : now) + seconds;
            return true;
        }

        internal void Apply(ServerFrame frame)
        {
            unacked.RemoveAll(move => frame.Snapshot != null || move.Seq <= frame.Ack ||
                frame.Replies.Exists(reply => reply.Seq == move.Seq));
        }

        private bool MayStep()
        {
            Entity me = client.View.Me;
            if (me.Hp == 0 || me.Speed <= 0 || unacked.Count > me.Speed * MostSecondsAhead) return false;
            // A step sent behind one onto a portal would be taken in the next room, or refused.
            return unacked.Count == 0 || client.View.Match != null || client.Map?.HasPortal(Position) != true;
        }

        private bool IsOpen(Cell from, Direction direction)
        {
            GameMap map = client.Map;
            if (map == null || !map.CanStep(from, direction)) return false;
            Cell to = from.Ahead(direction);
            return !map.Data.CreaturesBlock || !client.View.Entities.Values.Any(
                other => other.Hp > 0 && other != client.View.Me && Cell.Of(other).Equals(to));
        }

        private struct Move
        {
            public uint Seq;
            public Direction Direction;
        }
    }
}
