using System;

namespace Madang
{
    /// <summary>Why a call or an input was refused, or why a connection ended.</summary>
    public sealed class Refusal
    {
        /// <summary>Takes a reason as the server spells it, such as "OUT_OF_REACH".</summary>
        public Refusal(string name, string message)
        {
            ReasonNames.All.TryGetValue("REASON_" + name, out int number);
            Reason = (Reason)number;
            Name = name;
            Message = message;
        }

        /// <summary>What to act on. Unspecified where the server is newer than this package.</summary>
        public Reason Reason { get; }

        /// <summary>The reason as the server spells it.</summary>
        public string Name { get; }

        /// <summary>A sentence for people.</summary>
        public string Message { get; }

        /// <summary>Whether a later try may fare better, as after an outage or an overload.</summary>
        public bool IsPassing =>
            Reason == Reason.Unavailable || Reason == Reason.Busy || Reason == Reason.RateLimited ||
            Reason == Reason.ShuttingDown || Reason == Reason.ContentMismatch ||
            Reason == Reason.QuestClaiming;

        /// <summary>The name and the message.</summary>
        public override string ToString() => $"{Name}: {Message}";

        internal static Refusal Unavailable(string message) => new Refusal("UNAVAILABLE", message);

        internal static Refusal Busy(string message) => new Refusal("BUSY", message);

        internal static Refusal Closed() => Unavailable("the client is closed");
    }

    /// <summary>Thrown by reading the value of a result that is a refusal.</summary>
    public sealed class RefusedException : Exception
    {
        internal RefusedException(Refusal refusal) : base(refusal.ToString())
        {
            Refusal = refusal;
        }

        /// <summary>Why.</summary>
        public Refusal Refusal { get; }
    }
}
