namespace Madang
{
    /// <summary>An answer or a refusal. Refusals are normal, so awaiting one does not throw.</summary>
    public sealed class Result<T>
    {
        private readonly T value;

        /// <summary>A success.</summary>
        public Result(T value)
        {
            this.value = value;
        }

        /// <summary>A refusal.</summary>
        public Result(Refusal refusal)
        {
            Refusal = refusal;
        }

        /// <summary>Whether there is a value.</summary>
        public bool Ok => Refusal == null;

        /// <summary>Null on success.</summary>
        public Refusal Refusal { get; }

        /// <summary>The answer.</summary>
        /// <exception cref="RefusedException">There is none.</exception>
        public T Value
        {
            get
            {
                if (!Ok) throw new RefusedException(Refusal);
                return value;
            }
        }
    }
}
