using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Newtonsoft.Json;

namespace Madang.Json
{
    /// <summary>Writes protobuf JSON.</summary>
    internal sealed class JsonOut
    {
        private static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

        private readonly JsonWriter writer;

        public JsonOut(TextWriter text)
        {
            writer = new JsonTextWriter(text);
        }

        public JsonOut Name(string name)
        {
            writer.WritePropertyName(name);
            return this;
        }

        public void Message(ApiMessage message)
        {
            writer.WriteStartObject();
            message.WriteFields(this);
            writer.WriteEndObject();
        }

        public void List<T>(string name, List<T> items, Action<T> write)
        {
            if (items.Count == 0) return;
            writer.WritePropertyName(name);
            writer.WriteStartArray();
            items.ForEach(write);
            writer.WriteEndArray();
        }

        public void Bool(bool value) => writer.WriteValue(value);

        public void Int32(int value) => writer.WriteValue(value);

        public void UInt32(uint value) => writer.WriteValue(value);

        public void Int64(long value) => String(value.ToString(Invariant));

        public void UInt64(ulong value) => String(value.ToString(Invariant));

        public void Float(float value) => writer.WriteValue(value);

        public void Double(double value) => writer.WriteValue(value);

        public void String(string value) => writer.WriteValue(value);

        public void Bytes(byte[] value) => String(Convert.ToBase64String(value));

        public void Time(DateTimeOffset value) => String(value.UtcDateTime.ToString("o", Invariant));

        public void Enum(int number, Dictionary<string, int> names)
        {
            string name = names.FirstOrDefault(each => each.Value == number).Key;
            if (name == null) Int32(number);
            else String(name);
        }
    }
}
