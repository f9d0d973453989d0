using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;

namespace Madang
{
    /// <summary>
    /// Brings the network's work to the game's thread, which owns all other state. Only Post may be
    /// called from another. Those who post keep their own share of the queue bounded.
    /// </summary>
    internal sealed class Dispatcher
    {
        private const double FirstPauseSeconds = 0.25;
        private const double LongestPauseSeconds = 4;

        private readonly ConcurrentQueue<Action> posted = new ConcurrentQueue<Action>();
        private readonly List<Pause> pauses = new List<Pause>();
        private readonly List<Exception> faults = new List<Exception>();
        private readonly Random random = new Random(Guid.NewGuid().GetHashCode());
        private Thread owner;
        private bool polling;

        /// <summary>Seconds on a clock that never goes back.</summary>
        public static double Now => (double)Stopwatch.GetTimestamp() / Stopwatch.Frequency;

        public bool IsClosed { get; private set; }

        /// <summary>The first caller is the owner: Unity may run constructors on a loading thread.</summary>
        public void CheckThread()
        {
            owner = owner ?? Thread.CurrentThread;
            if (owner == Thread.CurrentThread) return;
            throw new InvalidOperationException("use Madang only on the thread that calls Poll");
        }

        public void Post(Action action) => posted.Enqueue(action);

        /// <summary>
        /// Waits longer with each failure, and for a random time, so that the players of a restarted
        /// server do not all come at once.
        /// </summary>
        public Task BackOff(int failures)
        {
            if (IsClosed) return Task.CompletedTask;
            double seconds = Math.Min(FirstPauseSeconds * Math.Pow(2, failures), LongestPauseSeconds);
            var pause = new Pause { EndsAt = Now + seconds * (1 + random.NextDouble()) / 2 };
            pauses.Add(pause);
            return pause.Over.Task;
        }

        /// <summary>Calls the game's handlers. What they throw waits for the end of Poll.</summary>
        public void Raise<T>(Action<T> handlers, T detail)
        {
            if (handlers == null) return;
            foreach (Action<T> handler in handlers.GetInvocationList())
            {
                try
                {
                    handler(detail);
                }
                catch (Exception fault)
                {
                    faults.Add(fault);
                }
            }
        }

        public void Poll()
        {
            CheckThread();
            if (polling) throw new InvalidOperationException("Poll was called from within Poll");
            polling = true;
            try
            {
                // What arrives meanwhile waits, so that a busy room cannot hold up the game's frame.
                for (int left = posted.Count; left > 0 && posted.TryDequeue(out Action action); left--)
                {
                    action();
                }
                if (pauses.Count > 0) EndPauses(Now);
            }
            finally
            {
                polling = false;
            }
            if (faults.Count == 0) return;
            var all = new AggregateException("an event handler threw", faults);
            faults.Clear();
            throw all;
        }

        public void Close()
        {
            IsClosed = true;
            EndPauses(double.PositiveInfinity);
        }

        private void EndPauses(double now)
        {
            List<Pause> due = pauses.FindAll(pause => pause.EndsAt <= now);
            pauses.RemoveAll(due.Contains);
            foreach (Pause pause in due) pause.Over.SetResult(true);
        }

        private sealed class Pause
        {
            public readonly TaskCompletionSource<bool> Over = new TaskCompletionSource<bool>();
            public double EndsAt;
        }
    }
}
