using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Threading.Tasks;
using Madang.Api.Room;

namespace Madang
{
    /// <summary>One connection's conversation: it numbers inputs and pairs them with replies.</summary>
    internal sealed class Connection
    {
        private const int MostAsked = 256;
        private const int MostInputBytes = 8 << 10;
        // Every input is acked or answered, so this much silence after one means a dead connection.
        private const double PatienceSeconds = 15;

        private readonly Link link;
        private readonly IListener listener;
        private readonly List<Question> asked = new List<Question>();
        private uint seq;
        private double? silentSince;

        public Connection(string url, Dispatcher dispatcher, IListener listener)
        {
            this.listener = listener;
            link = new Link(url, dispatcher, Receive, why => End(Refusal.Unavailable(why)));
        }

        public interface IListener
        {
            /// <summary>Runs before the frame's replies are given out.</summary>
            void OnFrame(ServerFrame frame, bool answersJoin);

            /// <summary>For an input that was sent and not asked.</summary>
            void OnRefusal(Refusal why);

            /// <summary>The last call. Close does not cause it.</summary>
            void OnEnd(Connection ended);
        }

        /// <summary>Null while it lasts.</summary>
        public Refusal EndedBy { get; private set; }

        /// <summary>Where to go on, if the server said.</summary>
        public Redirect Redirect { get; private set; }

        public Result<uint> Send(ClientFrame input)
        {
            if (EndedBy != null) return new Result<uint>(EndedBy);
            input.Seq = seq + 1;
            byte[] text = Encoding.UTF8.GetBytes(input.ToString());
            // The server would refuse it unread, and so could not say which input it meant.
            if (text.Length > MostInputBytes)
            {
                return new Result<uint>(new Refusal("LIMIT_EXCEEDED", "an input is at most 8 KiB"));
            }
            if (!link.TrySend(text)) return new Result<uint>(Refusal.Busy("too many inputs are unsent"));
            silentSince = silentSince ?? Dispatcher.Now;
            return new Result<uint>(++seq);
        }

        public Task<Result<Reply>> Ask(ClientFrame input)
        {
            Result<uint> sent = asked.Count < MostAsked
                ? Send(input)
                : new Result<uint>(Refusal.Busy("too many inputs are unanswered"));
            if (!sent.Ok) return Task.FromResult(new Result<Reply>(sent.Refusal));
            var question = new Question
            {
                Seq = sent.Value,
                IsJoin = input.Join != null,
                IsOnlyAcked = IsOnlyAcked(input),
            };
            asked.Add(question);
            return question.Answer.Task;
        }

        public void CheckSilence()
        {
            if (Dispatcher.Now - silentSince > PatienceSeconds)
            {
                End(Refusal.Unavailable("the server has gone silent"));
            }
        }

        public void End(Refusal why)
        {
            if (EndedBy != null) return;
            EndedBy = why;
            // First, so that those who asked find the client's status up to date.
            listener.OnEnd(this);
            Close(why);
        }

        public void Close(Refusal why)
        {
            EndedBy = EndedBy ?? why;
            link.Close();
            RefuseAsked(why);
        }

        public void RefuseAsked(Refusal why)
        {
            foreach (Question question in asked.ToList()) Settle(question, new Result<Reply>(why));
        }

        private static bool IsOnlyAcked(ClientFrame input) =>
            input.Move != null || input.Turn != null || input.Cast != null || input.Chat != null ||
            input.Ready != null || input.PropState != null || input.Release != null ||
            input.UseProp != null;

        private void Receive(ServerFrame frame)
        {
            if (EndedBy != null) return;
            silentSince = null;
            listener.OnFrame(frame, frame.Replies.Exists(r => r.Reason == "" && Find(r)?.IsJoin == true));
            foreach (Reply reply in frame.Replies)
            {
                Question question = Find(reply);
                Refusal refusal = reply.Reason == "" ? null : new Refusal(reply.Reason, reply.Message);
                if (question != null)
                {
                    Settle(question, refusal == null ? new Result<Reply>(reply) : new Result<Reply>(refusal));
                }
                else if (refusal != null && EndedBy == null)
                {
                    listener.OnRefusal(refusal);
                }
            }
            foreach (Question taken in asked.FindAll(each => each.IsOnlyAcked && each.Seq <= frame.Ack))
            {
                Settle(taken, new Result<Reply>(new Reply { Seq = taken.Seq }));
            }
            if (frame.Goodbye == null || EndedBy != null) return;
            Redirect = frame.Redirect;
            End(new Refusal(frame.Goodbye.Reason, frame.Goodbye.Message));
        }

        private Question Find(Reply reply) => asked.Find(question => question.Seq == reply.Seq);

        // The asker's code may run in here, and may ask again or close.
        private void Settle(Question question, Result<Reply> result)
        {
            if (asked.Remove(question)) question.Answer.SetResult(result);
        }

        private sealed class Question
        {
            public readonly TaskCompletionSource<Result<Reply>> Answer =
                new TaskCompletionSource<Result<Reply>>();
            public uint Seq;
            public bool IsJoin;
            public bool IsOnlyAcked;
        }
    }
}
