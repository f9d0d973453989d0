using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Madang;
using Madang.Api.Room;

// A game's main loop. Each test fails if an event, or its own last line, runs on another thread.
static class Game
{
    public static readonly string Server = Environment.GetEnvironmentVariable("SERVER");

    static readonly List<Action> updates = new List<Action>();
    static readonly List<IDisposable> owned = new List<IDisposable>();
    static readonly Thread main = Thread.CurrentThread;
    static int strays;

    // With a context, code after an await runs later in the frame, as it can in Unity.
    public static void Run(Func<Task> test, bool deferring)
    {
        var later = new ConcurrentQueue<Action>();
        var watch = Stopwatch.StartNew();
        Action renewContext = () =>
            SynchronizationContext.SetSynchronizationContext(deferring ? new Deferring(later) : null);
        strays = 0;
        try
        {
            renewContext();
            Task running = test().ContinueWith(ended =>
            {
                NoteThread();
                ended.GetAwaiter().GetResult();
            }, CancellationToken.None, TaskContinuationOptions.ExecuteSynchronously, new Inline());
            while (!running.IsCompleted)
            {
                Expect.That(watch.Elapsed.TotalSeconds < 90, "the test ends");
                renewContext();
                foreach (Action update in updates.ToList()) update();
                while (later.TryDequeue(out Action action)) action();
                Thread.Sleep(5);
            }
            running.GetAwaiter().GetResult();
            Expect.That(strays == 0, "everything runs on the polling thread");
        }
        finally
        {
            updates.Clear();
            owned.ForEach(each => each.Dispose());
            owned.Clear();
        }
    }

    public static Task Until(Func<bool> holds)
    {
        NoteThread();
        var done = new TaskCompletionSource<bool>();
        Action check = null;
        check = () =>
        {
            if (!holds()) return;
            updates.Remove(check);
            done.SetResult(true);
        };
        updates.Add(check);
        return done.Task;
    }

    // Calls a method of stagehand.py.
    public static string Order(string what)
    {
        Console.WriteLine(what);
        return Console.ReadLine();
    }

    public static Gateway NewGateway(string token, string server = null)
    {
        var gateway = new Gateway(server ?? Server, token);
        updates.Add(gateway.Poll);
        owned.Add(gateway);
        return gateway;
    }

    public static Client NewClient(LogIn logIn = null, string server = null, bool polled = true)
    {
        var client = new Client(server ?? Server, logIn ?? DeviceLogin.With(DeviceLogin.NewSecret()));
        client.StatusChanged += _ => NoteThread();
        client.FrameApplied += _ => NoteThread();
        client.Refused += _ => NoteThread();
        client.ContentChanged += _ => NoteThread();
        client.View.Entered += _ => NoteThread();
        client.View.Left += _ => NoteThread();
        client.View.Happened += _ => NoteThread();
        client.View.QuestChanged += _ => NoteThread();
        if (polled) updates.Add(client.Poll);
        owned.Add(client);
        return client;
    }

    public static async Task<Client> NewPlayer(string secret = null)
    {
        Client client = NewClient(DeviceLogin.With(secret ?? DeviceLogin.NewSecret()));
        Expect.Ok(await client.Start(new JoinRoomRequest { Name = "아다" }));
        NoteThread();
        return client;
    }

    // As after a day of play.
    public static async Task ExpireToken(Client client)
    {
        Gateway probe = NewGateway(Order($"brief_token {client.PlayerId}"));
        var request = new GetContentRequest { KnownVersion = client.Content.Version };
        while ((await probe.Rooms.GetContent(request)).Refusal?.Reason != Reason.TokenExpired) { }
        client.Gateway.Token = probe.Token;
    }

    static void NoteThread()
    {
        if (Thread.CurrentThread != main) Interlocked.Increment(ref strays);
    }

    sealed class Deferring : SynchronizationContext
    {
        readonly ConcurrentQueue<Action> later;

        public Deferring(ConcurrentQueue<Action> later) { this.later = later; }

        public override void Post(SendOrPostCallback call, object state) => later.Enqueue(() => call(state));
    }

    sealed class Inline : TaskScheduler
    {
        protected override void QueueTask(Task task) => TryExecuteTask(task);

        protected override bool TryExecuteTaskInline(Task task, bool wasQueued) => TryExecuteTask(task);

        protected override IEnumerable<Task> GetScheduledTasks() => null;
    }
}
