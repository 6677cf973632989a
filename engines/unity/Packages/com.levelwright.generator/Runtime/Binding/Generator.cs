using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Levelwright
{
    /// <summary>
    /// Makes levels on a worker thread, one request at a time, in the order asked. A failure throws <see cref="LevelException"/>.
    /// Generators share nothing, so several may work at once.
    /// </summary>
    public sealed class Generator : IDisposable
    {
        readonly Native native = new Native();
        readonly object turn = new object();
        readonly object queue = new object();
        Task last = Task.CompletedTask;
        int disposed;

        /// <param name="heapBytes">A cap on its memory. 0 leaves the library's own.</param>
        public Generator(uint heapBytes = 0) { Native.lw_limit(native, new UIntPtr(heapBytes), UIntPtr.Zero); }

        /// <summary>Opens the text of a file that <c>levelwright bake</c> wrote.</summary>
        public Task<Opened> OpenAsync(string bundle, CancellationToken token = default(CancellationToken)) =>
            Run(new JObject { ["do"] = "open", ["bundle"] = bundle }, answer => answer.As<Opened>(), token);

        /// <summary>Bakes a recipe's YAML. Each room is an entry of <c>pieces</c>.</summary>
        public Task<Opened> BakeAsync(string recipe, IEnumerable<JObject> rooms = null, CancellationToken token = default(CancellationToken)) =>
            Run(new JObject { ["do"] = "open", ["recipe"] = recipe, ["rooms"] = new JArray(rooms ?? new JObject[0]) }, answer => answer.As<Opened>(), token);

        public Task<Level> GenerateAsync(Request request, CancellationToken token = default(CancellationToken)) =>
            Run(JObject.FromObject(request, Answer.Serializer()), Level.From, token);

        /// <summary>The character of each cell of the last level.</summary>
        public Task<CellGrid> CollisionAsync(CancellationToken token = default(CancellationToken)) => Run(Raw("collision"), CellGrid.From, token);

        /// <summary>The nav bits of each cell of the last level.</summary>
        public Task<CellGrid> NavAsync(CancellationToken token = default(CancellationToken)) => Run(Raw("nav"), CellGrid.From, token);

        public Task<HeightGrid> HeightsAsync(CancellationToken token = default(CancellationToken)) => Run(Raw("heights"), HeightGrid.From, token);

        /// <summary>Any request that the C library takes.</summary>
        public Task<Answer> AskAsync(JObject request, CancellationToken token = default(CancellationToken)) => Run(request, answer => answer, token);

        /// <summary>Cancels the running request.</summary>
        public void Dispose()
        {
            if (Interlocked.Exchange(ref disposed, 1) == 1) return;
            Native.lw_cancel(native);
            lock (turn) native.Dispose();
        }

        static JObject Raw(string verb) => new JObject { ["do"] = verb, ["raw"] = true };

        Task<T> Run<T>(JObject request, Func<Answer, T> read, CancellationToken token)
        {
            var bytes = Encoding.UTF8.GetBytes(request.ToString(Formatting.None) + "\0");
            lock (queue)
            {
                // A cancelled request keeps its place until its turn, or those behind it would overtake the running one.
                var next = last.ContinueWith(_ => read(Ask(bytes, token)), token, TaskContinuationOptions.LazyCancellation, TaskScheduler.Default);
                last = next;
                return next;
            }
        }

        Answer Ask(byte[] request, CancellationToken token)
        {
            lock (turn)
            {
                if (Volatile.Read(ref disposed) == 1) throw new ObjectDisposedException(nameof(Generator));
                IntPtr text;
                using (token.Register(() => Native.lw_cancel(native))) text = Native.lw_ask(native, request);
                Native.lw_resume(native);
                UIntPtr size;
                var block = Native.lw_bytes(native, out size);
                var answer = new Answer { Json = Marshal.PtrToStringUTF8(text), Bytes = new byte[size.ToUInt32()] };
                if (answer.Bytes.Length > 0) Marshal.Copy(block, answer.Bytes, 0, answer.Bytes.Length);
                if (!answer.Json.StartsWith("{\"diagnostics\":", StringComparison.Ordinal)) return answer;
                var diagnostics = answer.As<JObject>()["diagnostics"].ToObject<Diagnostic[]>(Answer.Serializer());
                if (diagnostics[0].Code == "cancelled") throw new OperationCanceledException(token);
                throw new LevelException(diagnostics);
            }
        }
    }
}
