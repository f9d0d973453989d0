using System;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Text;
using System.Threading.Tasks;
using Madang.Api.Inventory;
using Madang.Api.Quest;
using Madang.Api.Room;

namespace Madang
{
    /// <summary>
    /// Calls the methods that are not streams, as JSON over HTTP. Tasks complete in
    /// <see cref="Poll"/>, and on its thread.
    /// </summary>
    public sealed class Gateway : IDisposable
    {
        /// <summary>A call past this many that are not answered yet is refused as Busy.</summary>
        public const int MostOpenCalls = 256;

        private const int MostConnections = 16;
        private const int MostAnswerBytes = 256 << 20;

        private readonly HttpClient http;
        private readonly HashSet<Action> abandonCalls = new HashSet<Action>();

        /// <summary>Takes the room service's HTTP address, such as "http://localhost:7403".</summary>
        public Gateway(string server, string token = null) : this(server, token, new Dispatcher())
        {
        }

        internal Gateway(string server, string token, Dispatcher dispatcher)
        {
            if (!Uri.TryCreate(server?.TrimEnd('/') + "/", UriKind.Absolute, out Uri address) ||
                (address.Scheme != "http" && address.Scheme != "https"))
            {
                throw new ArgumentException($"'{server}' is not an http or https URL", nameof(server));
            }
            Address = address;
            Token = token;
            Dispatcher = dispatcher;
            http = new HttpClient
            {
                Timeout = TimeSpan.FromSeconds(15),
                MaxResponseContentBufferSize = MostAnswerBytes,
            };
            http.DefaultRequestHeaders.ExpectContinue = false;
            // Mono's default is two.
            ServicePointManager.FindServicePoint(address).ConnectionLimit = MostConnections;
            Rooms = new RoomService(this);
            Quests = new QuestService(this);
            Inventory = new InventoryService(this);
        }

        /// <summary>Sent with each call. Keep service tokens out of players' builds.</summary>
        public string Token { get; set; }

        /// <summary>Logins and content.</summary>
        public RoomService Rooms { get; }

        /// <summary>The quest service.</summary>
        public QuestService Quests { get; }

        /// <summary>The inventory service.</summary>
        public InventoryService Inventory { get; }

        internal Uri Address { get; }

        internal Dispatcher Dispatcher { get; }

        // Sets Token anew, or gives why not. Null where the token is the game's own business.
        internal Func<Task<Refusal>> RenewToken { get; set; }

        /// <summary>Completes the calls that have been answered. Call it from Update.</summary>
        public void Poll() => Dispatcher.Poll();

        /// <summary>
        /// Makes a call, and makes it again after each passing refusal, with pauses that grow to 4 s.
        /// Make the request and its id beforehand, so that it takes effect only once. If it gives up
        /// while the outcome of any try is unknown, the refusal is Unavailable.
        /// </summary>
        public async Task<Result<T>> Repeat<T>(Func<Task<Result<T>>> call, int tries = 20)
        {
            bool mayHaveApplied = false;
            for (int failures = 0; ; failures++)
            {
                Result<T> result = await call();
                if (result.Ok) return result;
                Refusal why = result.Refusal;
                if (!why.IsPassing || failures >= tries - 1 || Dispatcher.IsClosed)
                {
                    // A try that is turned away at the door says nothing of an earlier one.
                    bool atTheDoor = why.IsPassing || why.Name.StartsWith("TOKEN_", StringComparison.Ordinal);
                    return mayHaveApplied && atTheDoor
                        ? new Result<T>(Refusal.Unavailable($"a try may have taken effect; the last got {why}"))
                        : result;
                }
                mayHaveApplied |= why.Reason == Reason.Unavailable;
                await Dispatcher.BackOff(failures);
            }
        }

        /// <summary>Ends the open calls as Unavailable. They may still take effect.</summary>
        public void Dispose()
        {
            Dispatcher.CheckThread();
            Dispatcher.Close();
            http.Dispose();
            foreach (Action abandon in abandonCalls.ToList()) abandon();
            abandonCalls.Clear();
        }

        internal Task<Result<T>> Call<T>(string method, ApiMessage request, T response)
            where T : ApiMessage
        {
            Dispatcher.CheckThread();
            string body = request.ToString();
            Func<Task<Result<T>>> post = () => Post(method, body, response);
            return RenewToken == null ? post() : WithLiveToken(post);
        }

        private async Task<Result<T>> WithLiveToken<T>(Func<Task<Result<T>>> post)
        {
            string shown = Token;
            Result<T> result = await post();
            if (result.Refusal?.Reason != Reason.TokenExpired) return result;
            Refusal why = Token == shown ? await RenewToken() : null;
            return why == null ? await post() : new Result<T>(why);
        }

        private Task<Result<T>> Post<T>(string method, string body, T response)
            where T : ApiMessage
        {
            if (Dispatcher.IsClosed) return Task.FromResult(new Result<T>(Refusal.Closed()));
            if (abandonCalls.Count >= MostOpenCalls)
            {
                return Task.FromResult(new Result<T>(Refusal.Busy("too many calls are open")));
            }
            var post = new HttpRequestMessage(HttpMethod.Post, new Uri(Address, "v1/" + method))
            {
                Content = new StringContent(body, Encoding.UTF8, "application/json"),
            };
            if (!string.IsNullOrWhiteSpace(Token))
            {
                post.Headers.Authorization = AuthenticationHeaderValue.Parse("Bearer " + Token.Trim());
            }
            var answer = new TaskCompletionSource<Result<T>>();
            Action abandon = () => answer.TrySetResult(new Result<T>(Refusal.Closed()));
            abandonCalls.Add(abandon);
            Task.Run(async () =>
            {
                Result<T> result = await Exchange(post, response);
                Dispatcher.Post(() =>
                {
                    abandonCalls.Remove(abandon);
                    answer.TrySetResult(result);
                });
            });
            return answer.Task;
        }

        // Runs on the thread pool.
        private async Task<Result<T>> Exchange<T>(HttpRequestMessage post, T response)
            where T : ApiMessage
        {
            try
            {
                using (post)
                using (HttpResponseMessage answer = await http.SendAsync(post))
                {
                    string body = Encoding.UTF8.GetString(await answer.Content.ReadAsByteArrayAsync());
                    return answer.IsSuccessStatusCode
                        ? new Result<T>(ApiMessage.Parse(body, response))
                        : new Result<T>(RefusalIn(body, answer.StatusCode));
                }
            }
            catch (Exception error)
            {
                // Runtimes differ in what they throw for a network failure.
                return new Result<T>(Refusal.Unavailable($"{Address}: {error.GetBaseException().Message}"));
            }
        }

        private Refusal RefusalIn(string body, HttpStatusCode status)
        {
            // A refusal's body has the fields of a goodbye. A proxy's error page has neither.
            Goodbye said = body.StartsWith("{", StringComparison.Ordinal)
                ? ApiMessage.Parse(body, new Goodbye())
                : new Goodbye();
            return said.Reason == ""
                ? Refusal.Unavailable($"{Address} answered with status {(int)status}")
                : new Refusal(said.Reason, said.Message);
        }
    }
}
