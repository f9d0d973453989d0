using System;
using System.Linq;
using Madang;
using Madang.Api.Inventory;
using Madang.Api.Room;

static class JsonTests
{
    static T Parse<T>(string json) where T : ApiMessage, new() =>
        ApiMessage.Parse(json.Replace('\'', '"'), new T());

    static void ExpectJson(string json, ApiMessage message) =>
        Expect.Equal(json.Replace('\'', '"'), message.ToString());

    public static void LongNumbersAreQuotedAndExact()
    {
        ExpectJson("{'count':'9007199254740993'}", new ItemCount { Count = 9007199254740993 });
        Expect.Equal(long.MinValue, Parse<ItemCount>("{'count':'-9223372036854775808'}").Count);
        Expect.Equal(7L, Parse<ItemCount>("{'count':7}").Count);
    }

    public static void ZerosAreLeftOutUnlessTheFieldHasPresence()
    {
        ExpectJson("{}", new Entity { Name = null });
        ExpectJson("{'choiceItemId':0}", new QuestAtNpc { ChoiceItemId = 0 });
        ExpectJson("{'ready':false}", new ClientFrame { Ready = false });
        ExpectJson("{'useProp':{}}", new ClientFrame { UseProp = new Nothing() });
        Change change = Parse<Change>("{'hp':0,'role':'','x':null}");
        Expect.That(change.Hp == 0 && change.Role == "", "zeros are present");
        Expect.That(change.X == null && change.State == null, "the rest is absent");
    }

    public static void AOneofKeepsItsLastField()
    {
        var input = new ClientFrame { Cast = 1, Move = Direction.UpLeft, Chat = null };
        ExpectJson("{'move':'DIRECTION_UP_LEFT'}", input);
        input.Move = null;
        ExpectJson("{}", input);
    }

    public static void TimesKeepTheirInstant()
    {
        var time = new DateTimeOffset(2027, 1, 2, 9, 0, 0, TimeSpan.FromHours(9)).AddTicks(1234567);
        ExpectJson("{'time':'2027-01-02T00:00:00.1234567Z'}", new LedgerEntry { Time = time });
        Expect.Equal(time, Parse<LedgerEntry>("{'time':'2027-01-02T00:00:00.123456789Z'}").Time);
    }

    public static void TextThatLooksLikeADateStaysText()
    {
        Expect.Equal("2027-01-02T00:00:00Z", Parse<RoomEvent>("{'text':'2027-01-02T00:00:00Z'}").Text);
    }

    public static void WhatANewerServerAddsIsSkipped()
    {
        Entity entity = Parse<Entity>("{'pet':{'x':[1,{'y':2}]},'kind':'ENTITY_KIND_PET','x':3,'age':1}");
        ExpectJson("{'x':3}", entity);
        ExpectJson("{'kind':99}", Parse<Entity>("{'kind':99}"));
        var refusal = new Refusal("PET_ASLEEP", "");
        Expect.That(refusal.Reason == Reason.Unspecified && refusal.Name == "PET_ASLEEP", "the name is kept");
    }

    public static void BrokenJsonIsAFormatException()
    {
        foreach (string json in new[] { "", "[]", "{'x':1", "{'x':{}}", "{'x':'a'}", "{'hp':-1}", "{'name':1}", "<" })
        {
            Expect.Throws<FormatException>(() => Parse<Entity>(json));
        }
    }

    public static void RandomEntitiesSurviveTheTrip()
    {
        var random = new Random(1);
        for (int round = 0; round < 500; round++)
        {
            var sent = new Entity
            {
                Handle = (uint)random.Next() * 2,
                X = -random.Next(),
                Speed = round == 0 ? float.PositiveInfinity : random.Next(4000) / 7f,
                State = new byte[random.Next(9)],
                Name = new string(Enumerable.Range(0, 9).Select(_ => (char)random.Next(300)).ToArray()),
            };
            random.NextBytes(sent.State);
            Entity got = ApiMessage.Parse(sent.ToString(), new Entity());
            Expect.Equal((sent.Handle, sent.X, sent.Speed, sent.Name), (got.Handle, got.X, got.Speed, got.Name));
            Expect.That(sent.State.SequenceEqual(got.State), $"the bytes of {sent} are the same");
        }
    }
}
