using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Levelwright
{
    public sealed class Request
    {
        [JsonProperty("seed")] public string Seed;
        [JsonProperty("options")] public Dictionary<string, string> Options;
        /// <summary>Seeds for single stages.</summary>
        [JsonProperty("seeds")] public Dictionary<string, string> Seeds;
        [JsonProperty("budget")] public double? Budget;
        /// <summary>Of a campaign, from 1.</summary>
        [JsonProperty("mission")] public int? Mission;
    }

    public sealed class Answer
    {
        public string Json;
        public byte[] Bytes;

        // Its own, so that a game's default settings change nothing, and a seed that looks like a date stays text.
        internal static JsonSerializer Serializer() => new JsonSerializer { DateParseHandling = DateParseHandling.None, MaxDepth = null };

        public T As<T>() => Serializer().Deserialize<T>(new JsonTextReader(new StringReader(Json)));

        /// <summary>The values of a grid in the answer to a request with <c>raw</c>.</summary>
        public T[] Values<T>(JToken grid) where T : struct
        {
            var values = new T[(int)grid["size"] / Buffer.ByteLength(new T[1])];
            Buffer.BlockCopy(Bytes, (int)grid["offset"], values, 0, (int)grid["size"]);
            return values;
        }
    }

    public sealed class Opened
    {
        public string Name, Hash;
        public Dictionary<string, string[]> Options;
        public Diagnostic[] Warnings;
    }

    public sealed class CellGrid
    {
        public int Width, Height;
        /// <summary>Row by row.</summary>
        public byte[] Cells;

        internal static CellGrid From(Answer answer)
        {
            var grid = answer.As<JObject>();
            return new CellGrid { Width = (int)grid["width"], Height = (int)grid["height"], Cells = answer.Values<byte>(grid["cells"]) };
        }
    }

    public sealed class HeightGrid
    {
        public int Columns, Rows;
        public double Spacing, Min, Max;
        /// <summary>Row by row, 0..65535 over Min..Max.</summary>
        public ushort[] Heights;

        internal static HeightGrid From(Answer answer)
        {
            var grid = answer.As<JObject>();
            return new HeightGrid
            {
                Columns = (int)grid["columns"], Rows = (int)grid["rows"], Heights = answer.Values<ushort>(grid["heights"]),
                Spacing = (double)grid["spacing"], Min = (double)grid["min"], Max = (double)grid["max"],
            };
        }
    }

    public sealed class Diagnostic
    {
        public string Kind, Code, Message, File, Source, Help, Seed;
        public int? Line;
        public Diagnostic[] Notes = { };

        string Place => File == null ? "" : Line == null ? $"{File}  " : $"{File}:{Line}  ";

        public override string ToString()
        {
            var rows = new[] { Place + Source?.Trim() }.Concat(Notes.Select(note => note.Place + note.Message));
            if (Help != null) rows = rows.Append($"help: {Help}");
            return $"{Kind}[{Code}]: {Message}" + string.Concat(rows.Where(row => row != "").Select(row => $"\n  {row}"));
        }
    }

    public sealed class LevelException : Exception
    {
        public readonly Diagnostic[] Diagnostics;

        public LevelException(Diagnostic[] diagnostics) : base(string.Join<Diagnostic>("\n\n", diagnostics)) { Diagnostics = diagnostics; }
    }
}
