using System;
using System.Collections.Concurrent;
using System.IO;
using System.Net.WebSockets;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Madang.Api.Room;

namespace Madang
{
    /// <summary>One WebSocket, worked by the thread pool. Its callbacks run in Poll.</summary>
    internal sealed class Link
    {
        private const int MostUnsent = 256;
        private const int MostUnpolled = 256;
        private const int MostFrameBytes = 16 << 20;

        private readonly ClientWebSocket socket = new ClientWebSocket();
        private readonly CancellationTokenSource stop = new CancellationTokenSource();
        private readonly ConcurrentQueue<byte[]> unsent = new ConcurrentQueue<byte[]>();
        private readonly SemaphoreSlim toSend = new SemaphoreSlim(0);
        private readonly SemaphoreSlim roomToReceive = new SemaphoreSlim(MostUnpolled);
        private readonly Dispatcher dispatcher;
        private readonly Action<ServerFrame> received;

        public Link(string url, Dispatcher dispatcher, Action<ServerFrame> received, Action<string> ended)
        {
            this.dispatcher = dispatcher;
            this.received = received;
            Task.Run(async () =>
            {
                string why = await Run(url);
                dispatcher.Post(() => ended($"{url}: {why}"));
            });
        }

        /// <summary>False where the queue is full.</summary>
        public bool TrySend(byte[] text)
        {
            if (unsent.Count >= MostUnsent) return false;
            unsent.Enqueue(text);
            toSend.Release();
            return true;
        }

        /// <summary>Gives what is queued a moment to go out.</summary>
        public void Close()
        {
            toSend.Release();
            stop.CancelAfter(TimeSpan.FromSeconds(2));
        }

        private async Task<string> Run(string url)
        {
            try
            {
                using (socket)
                using (stop.Token.Register(socket.Abort))
                {
                    // An idle player finds a dead connection only by writing to it.
                    socket.Options.KeepAliveInterval = TimeSpan.FromSeconds(10);
                    await socket.ConnectAsync(new Uri(url), stop.Token);
                    SendAll();
                    await ReceiveAll();
                    return "the server closed the connection";
                }
            }
            catch (Exception error)
            {
                // Runtimes differ in what they throw for a network failure.
                return error.GetBaseException().Message;
            }
        }

        private async void SendAll()
        {
            try
            {
                await toSend.WaitAsync(stop.Token);
                while (unsent.TryDequeue(out byte[] text))
                {
                    var whole = new ArraySegment<byte>(text);
                    await socket.SendAsync(whole, WebSocketMessageType.Text, true, stop.Token);
                    await toSend.WaitAsync(stop.Token);
                }
                await socket.CloseOutputAsync(WebSocketCloseStatus.NormalClosure, "", stop.Token);
            }
            catch (Exception)
            {
                // The receiver reports the end, after any goodbye that is still to be read.
            }
        }

        private async Task ReceiveAll()
        {
            var chunk = new ArraySegment<byte>(new byte[16 << 10]);
            var text = new MemoryStream();
            while (true)
            {
                WebSocketReceiveResult part = await socket.ReceiveAsync(chunk, stop.Token);
                if (part.MessageType == WebSocketMessageType.Close) return;
                text.Write(chunk.Array, 0, part.Count);
                if (text.Length > MostFrameBytes) throw new IOException("a frame is over 16 MiB");
                if (!part.EndOfMessage) continue;

                string json = Encoding.UTF8.GetString(text.GetBuffer(), 0, (int)text.Length);
                text.SetLength(0);
                ServerFrame frame = ApiMessage.Parse(json, new ServerFrame());
                // A game that stops polling stops reading, and the server then holds its frames back.
                await roomToReceive.WaitAsync(stop.Token);
                dispatcher.Post(() =>
                {
                    roomToReceive.Release();
                    received(frame);
                });
            }
        }
    }
}
