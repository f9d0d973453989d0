using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text.RegularExpressions;
using Newtonsoft.Json;

namespace Madang.Json
{
    /// <summary>Reads protobuf JSON. Each method takes the value at which the reader stands.</summary>
    internal sealed class JsonIn
    {
        private static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;
        private static readonly Regex FinerThanTicks = new Regex(@"(?<=\.\d{7})\d+");

        private readonly JsonReader reader;

        private JsonIn(string text)
        {
            // By default a chat line that looks like a date would become one.
            reader = new JsonTextReader(new StringReader(text))
            {
                DateParseHandling = DateParseHandling.None,
            };
        }

        public static T Parse<T>(string text, T message) where T : ApiMessage
        {
            try
            {
                var json = new JsonIn(text);
                json.Next();
                return json.Message(message);
            }
            catch (Exception error) when (
                error is JsonException || error is InvalidCastException || error is OverflowException)
            {
                throw new FormatException(error.Message, error);
            }
        }

        public T Message<T>(T message) where T : ApiMessage
        {
            Expect(JsonToken.StartObject);
            while (Next() != JsonToken.EndObject)
            {
                string name = (string)reader.Value;
                if (Next() != JsonToken.Null) message.ReadField(name, this);
            }
            return message;
        }

        public void List() => Expect(JsonToken.StartArray);

        public bool NextItem() => Next() != JsonToken.EndArray;

        public void Skip() => reader.Skip();

        public bool Bool() => (bool)Scalar();

        public int Int32() => Convert.ToInt32(Scalar(), Invariant);

        public uint UInt32() => Convert.ToUInt32(Scalar(), Invariant);

        public long Int64() => Convert.ToInt64(Scalar(), Invariant);

        public ulong UInt64() => Convert.ToUInt64(Scalar(), Invariant);

        public float Float() => (float)Double();

        public double Double() => Convert.ToDouble(Scalar(), Invariant);

        public string String() => (string)Scalar();

        public byte[] Bytes() => Convert.FromBase64String(String());

        public DateTimeOffset Time() =>
            DateTimeOffset.Parse(FinerThanTicks.Replace(String(), ""), Invariant);

        /// <summary>A name that a newer server has added reads as 0, which is Unspecified.</summary>
        public int Enum(Dictionary<string, int> names)
        {
            if (reader.TokenType != JsonToken.String) return Int32();
            return names.TryGetValue(String(), out int number) ? number : 0;
        }

        private JsonToken Next()
        {
            if (!reader.Read()) throw new FormatException("the JSON ends early");
            return reader.TokenType;
        }

        private object Scalar()
        {
            if (reader.Value == null) throw new FormatException($"'{reader.Path}' is not a plain value");
            return reader.Value;
        }

        private void Expect(JsonToken token)
        {
            if (reader.TokenType != token) throw new FormatException($"'{reader.Path}' needs {token}");
        }
    }
}
