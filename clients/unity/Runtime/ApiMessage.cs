using System.Globalization;
using System.IO;
using Madang.Json;

namespace Madang
{
    /// <summary>
    /// A message of the protos. Each has generated code for its JSON form, and none is reached by
    /// reflection, so code stripping cannot remove what it needs.
    /// </summary>
    public abstract class ApiMessage
    {
        internal abstract void ReadField(string name, JsonIn json);

        internal abstract void WriteFields(JsonOut json);

        /// <summary>Reads protobuf JSON into <paramref name="message"/>, and returns it.</summary>
        /// <exception cref="System.FormatException">The text is not such a message.</exception>
        public static T Parse<T>(string json, T message) where T : ApiMessage
        {
            return JsonIn.Parse(json, message);
        }

        /// <summary>The message as protobuf JSON.</summary>
        public override string ToString()
        {
            var text = new StringWriter(CultureInfo.InvariantCulture);
            new JsonOut(text).Message(this);
            return text.ToString();
        }
    }
}
