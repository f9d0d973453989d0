namespace Madang.Json
{
    /// <summary>Holds at most one of a group of fields, by its number.</summary>
    internal struct Oneof
    {
        private int heldField;
        private object held;

        public object Get(int field) => field == heldField ? held : null;

        public void Set(int field, object value)
        {
            if (value == null && field != heldField) return;
            heldField = field;
            held = value;
        }
    }
}
