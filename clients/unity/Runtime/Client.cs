using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using Madang.Api.Room;

namespace Madang
{
    /// <summary>Where a client stands with the server.</summary>
    public enum ClientStatus
    {
        /// <summary>Not started, disposed, or stopped for a reason that will not pass.</summary>
        Closed,
        /// <summary>On its way into a room. Inputs are refused as Unavailable.</summary>
        Connecting,
        /// <summary>In a room.</summary>
        Playing,
    }

    /// <summary>
    /// One player in the game. It follows redirects, and connects again by itself after a drop.
    /// Use it on one thread, and call <see cref="Poll"/> there: nothing arrives otherwise.
    /// </summary>
    public sealed class Client : IDisposable, Connection.IListener
    {
        private const int MostRedirectsInARow = 8;
        // Their pauses outlast the time for which a dead node stays listed.
        private const int MostRetriesOfARedirect = 6;

        private readonly LogIn logIn;
        // The login's own calls must not wait for a login, as those of Gateway may.
        private readonly Gateway loginGateway;
        // One task each, since a runtime may resume all but one awaiter of a task on other threads.
        private readonly List<TaskCompletionSource<Refusal>> awaitingToken = new List<TaskCompletionSource<Refusal>>();
        private Connection connection;
        private TaskCompletionSource<Refusal> joining;
        private bool refreshingContent;
        private bool disposed;

        /// <summary>Takes the room service's HTTP address, such as "http://localhost:7403".</summary>
        public Client(string server, LogIn logIn)
        {
            this.logIn = logIn;
            Gateway = new Gateway(server) { RenewToken = RenewToken };
            loginGateway = new Gateway(server, null, Dispatcher);
            View = new Replica(Dispatcher);
            Walker = new Walker(this);
        }

        /// <summary>The status has changed: for this reason, or with null in the normal course.</summary>
        public event Action<Refusal> StatusChanged;

        /// <summary>A frame has been applied to <see cref="View"/>.</summary>
        public event Action<ServerFrame> FrameApplied;

        /// <summary>The server refused an input given to <see cref="Send"/>, or a portal failed.</summary>
        public event Action<Refusal> Refused;

        /// <summary>The content has arrived, at the start or after the server has changed it.</summary>
        public event Action<GameContent> ContentChanged;

        /// <summary>Whether the player is in a room.</summary>
        public ClientStatus Status { get; private set; }

        /// <summary>Null before the first login.</summary>
        public string PlayerId { get; private set; }

        /// <summary>What the player sees and owns.</summary>
        public Replica View { get; }

        /// <summary>Paces and predicts the player's steps.</summary>
        public Walker Walker { get; }

        /// <summary>Makes calls under the player's token, and logs in again when that has expired.</summary>
        public Gateway Gateway { get; }

        /// <summary>Names, texts and walls. It is there before the first frame.</summary>
        public GameContent Content { get; private set; }

        /// <summary>The room's map. It is null for a moment after a reload that added it.</summary>
        public GameMap Map =>
            Content != null && Content.Maps.TryGetValue(View.Room.MapId, out GameMap map) ? map : null;

        private Dispatcher Dispatcher => Gateway.Dispatcher;

        private string HomeUrl => "ws" + new Uri(Gateway.Address, "play").AbsoluteUri.Substring("http".Length);

        /// <summary>Applies frames, raises events and completes tasks. Call it from Update.</summary>
        /// <exception cref="AggregateException">What handlers threw. Nothing was lost.</exception>
        public void Poll()
        {
            Dispatcher.Poll();
            connection?.CheckSilence();
        }

        /// <summary>
        /// Logs in, fetches the content and takes a seat: by default the one that the player has, or
        /// one in the world. After a refusal the client is closed, and can be started again.
        /// </summary>
        public async Task<Result<RoomInfo>> Start(JoinRoomRequest room = null)
        {
            Dispatcher.CheckThread();
            if (Status != ClientStatus.Closed) throw new InvalidOperationException("it is started already");
            SetStatus(ClientStatus.Connecting, null);
            Refusal why = await RenewToken();
            if (why == null) why = await FetchContent();
            if (why == null) why = await Enter(HomeUrl, room);
            if (why != null) SetStatus(ClientStatus.Closed, why);
            return RoomUnless(why);
        }

        /// <summary>Sends an input, and gives its number. A later refusal raises <see cref="Refused"/>.</summary>
        public Result<uint> Send(ClientFrame input)
        {
            Refusal why = CheckInput(input);
            return why == null ? connection.Send(input) : new Result<uint>(why);
        }

        /// <summary>
        /// Sends an input and waits for its reply, or for its ack where success has no reply.
        /// <see cref="View"/> then shows its effect. After Unavailable the outcome is unknown.
        /// </summary>
        public Task<Result<Reply>> Ask(ClientFrame input)
        {
            Refusal why = CheckInput(input);
            return why == null ? connection.Ask(input) : Task.FromResult(new Result<Reply>(why));
        }

        /// <summary>Moves to a match room, on whichever node has it.</summary>
        public async Task<Result<RoomInfo>> Join(JoinRoomRequest room)
        {
            Refusal why = CheckPlaying();
            if (why != null) return RoomUnless(why);
            if (joining != null) return RoomUnless(Refusal.Busy("another join is under way"));
            var redirected = joining = new TaskCompletionSource<Refusal>();
            Connection asked = connection;
            why = (await asked.Ask(new ClientFrame { Join = new Join { Room = room } })).Refusal;
            if (why != null && asked.Redirect != null)
            {
                // The redirect may have been a portal's, which came before the join was read.
                why = await redirected.Task ?? (room == null || IsIn(room) ? null : why);
            }
            joining = null;
            return RoomUnless(why);
        }

        /// <summary>Gives up the seat in a match, for where the player last stood in the world.</summary>
        public async Task<Result<RoomInfo>> ReturnToWorld()
        {
            Refusal why = CheckPlaying();
            if (why != null) return RoomUnless(why);
            Connection left = connection;
            why = (await left.Ask(new ClientFrame { Leave = new Nothing() })).Refusal;
            if (why != null) return RoomUnless(why);
            left.RefuseAsked(Refusal.Unavailable("the player left before the reply"));
            Result<RoomInfo> result = await Join(new JoinRoomRequest());
            // Without a seat, only connecting again leads anywhere.
            if (!result.Ok) left.End(Refusal.Unavailable(result.Refusal.Message));
            return result;
        }

        /// <summary>Leaves the game for good. Open tasks end as Unavailable.</summary>
        public void Dispose()
        {
            if (CheckPlaying() == null) connection.Send(new ClientFrame { Leave = new Nothing() });
            disposed = true;
            Status = ClientStatus.Closed;
            connection?.Close(Refusal.Closed());
            Gateway.Dispose();
            loginGateway.Dispose();
        }

        void Connection.IListener.OnFrame(ServerFrame frame, bool answersJoin)
        {
            Walker.Apply(frame);
            try
            {
                View.Apply(frame, answersJoin);
            }
            catch (KeyNotFoundException)
            {
                connection.End(Refusal.Unavailable("a frame named an entity that is not in view"));
                return;
            }
            if (frame.Snapshot != null) RefreshContent();
            Dispatcher.Raise(FrameApplied, frame);
        }

        void Connection.IListener.OnRefusal(Refusal why) => Dispatcher.Raise(Refused, why);

        void Connection.IListener.OnEnd(Connection ended)
        {
            if (Status == ClientStatus.Playing) Recover(ended.EndedBy, ended.Redirect);
        }

        private static bool IsWorthReconnecting(Refusal why) =>
            why.IsPassing || why.Reason == Reason.RoomFull || why.Reason == Reason.TooSlow ||
            why.Reason == Reason.HandshakeTimeout || why.Reason == Reason.TokenExpired ||
            why.Reason == Reason.Redirected;

        private async void Recover(Refusal why, Redirect redirect)
        {
            if (redirect != null)
            {
                TaskCompletionSource<Refusal> join = joining;
                SetStatus(ClientStatus.Connecting, why);
                Refusal there = await Follow(redirect);
                join?.TrySetResult(there);
                if (there == null) return;
                // Whatever else that room had against the player, the world may still be open.
                if (there.Reason == Reason.SessionReplaced) why = there;
            }
            for (int failures = 0; !disposed && IsWorthReconnecting(why); failures++)
            {
                SetStatus(ClientStatus.Connecting, why);
                await Dispatcher.BackOff(failures);
                why = await RenewToken();
                if (why == null) why = await Enter(HomeUrl, null);
                if (why == null) return;
            }
            SetStatus(ClientStatus.Closed, why);
        }

        private async Task<Refusal> Follow(Redirect redirect)
        {
            string url = redirect.WebsocketUrl;
            for (int failures = 0; ; failures++)
            {
                Refusal why = await Enter(url, redirect.Room);
                // A connection outlives its token.
                if (why?.Reason == Reason.TokenExpired) why = await RenewToken() ?? await Enter(url, redirect.Room);
                if (why == null || !why.IsPassing || disposed || failures == MostRetriesOfARedirect) return why;
                await Dispatcher.BackOff(failures);
                url = HomeUrl;
            }
        }

        // Null once the player is playing.
        private async Task<Refusal> Enter(string url, JoinRoomRequest room)
        {
            for (int redirects = 0; !disposed; redirects++)
            {
                Connection opened = connection = new Connection(url, Dispatcher, this);
                var join = new ClientFrame { Join = new Join { Token = Gateway.Token, Room = room } };
                Refusal why = (await opened.Ask(join)).Refusal ?? opened.EndedBy;
                if (why == null)
                {
                    SetStatus(ClientStatus.Playing, null);
                    return null;
                }
                opened.Close(why);
                if (opened.Redirect == null || redirects == MostRedirectsInARow) return why;
                url = opened.Redirect.WebsocketUrl;
                room = opened.Redirect.Room;
            }
            return Refusal.Closed();
        }

        // All who ask meanwhile share one login.
        private async Task<Refusal> RenewToken()
        {
            var renewed = new TaskCompletionSource<Refusal>();
            awaitingToken.Add(renewed);
            if (awaitingToken.Count > 1) return await renewed.Task;
            Refusal why = await FetchToken();
            TaskCompletionSource<Refusal>[] all = awaitingToken.ToArray();
            awaitingToken.Clear();
            foreach (TaskCompletionSource<Refusal> each in all) each.SetResult(why);
            return why;
        }

        private async Task<Refusal> FetchToken()
        {
            if (disposed) return Refusal.Closed();
            Result<LoginResponse> login;
            try
            {
                login = await logIn(loginGateway);
            }
            catch (Exception error)
            {
                // A studio's own login throws when its network is down, which must not end the retries.
                return Refusal.Unavailable($"the login threw {error}");
            }
            if (!login.Ok) return login.Refusal;
            PlayerId = login.Value.PlayerId;
            Gateway.Token = login.Value.Token;
            return null;
        }

        private async Task<Refusal> FetchContent()
        {
            var request = new GetContentRequest { KnownVersion = Content?.Version };
            Result<GetContentResponse> fetched = await Gateway.Rooms.GetContent(request);
            if (!fetched.Ok || fetched.Value.Version == Content?.Version) return fetched.Refusal;
            Content = new GameContent(fetched.Value);
            Dispatcher.Raise(ContentChanged, Content);
            return null;
        }

        private async void RefreshContent()
        {
            if (refreshingContent) return;
            refreshingContent = true;
            // A call may fail, or reach a node that has not reloaded yet.
            for (int tries = 0; Status != ClientStatus.Closed && View.Room.ContentVersion != Content.Version; tries++)
            {
                if (tries > 0) await Dispatcher.BackOff(tries);
                await FetchContent();
            }
            refreshingContent = false;
        }

        private bool IsIn(JoinRoomRequest room) =>
            (string.IsNullOrEmpty(room.Mode) || room.Mode == View.Room.Mode) &&
            (string.IsNullOrEmpty(room.RoomCode) ||
                room.RoomCode.Equals(View.Room.RoomCode, StringComparison.OrdinalIgnoreCase));

        private Result<RoomInfo> RoomUnless(Refusal why) =>
            why == null ? new Result<RoomInfo>(View.Room) : new Result<RoomInfo>(why);

        private Refusal CheckInput(ClientFrame input)
        {
            if (input.Login == null && input.Join == null && input.Leave == null) return CheckPlaying();
            throw new ArgumentException("use Start, Join, ReturnToWorld or Dispose", nameof(input));
        }

        private Refusal CheckPlaying()
        {
            Dispatcher.CheckThread();
            return Status == ClientStatus.Playing ? null : Refusal.Unavailable("there is no connection");
        }

        private void SetStatus(ClientStatus status, Refusal why)
        {
            if (disposed || status == Status) return;
            Status = status;
            Dispatcher.Raise(StatusChanged, why);
        }
    }
}
