using System;
using System.Security.Cryptography;
using System.Threading.Tasks;
using Madang.Api.Room;

namespace Madang
{
    /// <summary>Gets a player's id and token. It is called again whenever a fresh token is needed.</summary>
    public delegate Task<Result<LoginResponse>> LogIn(Gateway gateway);

    /// <summary>Logging in without accounts of your own.</summary>
    public static class DeviceLogin
    {
        /// <summary>Whoever has the secret is the player, so make it once and keep it.</summary>
        public static string NewSecret()
        {
            var bytes = new byte[24];
            using (var random = RandomNumberGenerator.Create()) random.GetBytes(bytes);
            return Convert.ToBase64String(bytes);
        }

        /// <summary>The first login with a secret makes the player.</summary>
        public static LogIn With(string secret) =>
            gateway => gateway.Rooms.Login(new LoginRequest { DeviceSecret = secret });
    }
}
