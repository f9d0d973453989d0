using System;
using Madang;

static class Expect
{
    public static void That(bool holds, string what)
    {
        if (!holds) throw new Exception($"expected that {what}");
    }

    public static void Equal<T>(T wanted, T got) => That(Equals(wanted, got), $"{got} is {wanted}");

    public static void Ok<T>(Result<T> result) => That(result.Ok, $"there is no {result.Refusal}");

    public static void Refused<T>(Reason reason, Result<T> result) =>
        That(result.Refusal?.Reason == reason, $"'{result.Refusal}' is {reason}");

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            return error;
        }
        throw new Exception($"expected a {typeof(T).Name}");
    }
}
