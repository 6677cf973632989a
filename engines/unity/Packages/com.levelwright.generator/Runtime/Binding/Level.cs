using System.Collections.Generic;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Levelwright
{
    /// <summary>A point is x, y, z in the level's own axes: x east, y south, and z up.</summary>
    public sealed class Level
    {
        /// <summary>The level's file, byte for byte. It also has the keys that are not typed here.</summary>
        [JsonIgnore] public string Json;
        public string Seed, Fingerprint, View;
        public Dictionary<string, string> Options;
        public double Unit;
        public double[] Size, Start, Goal;
        public Placement[] Pieces;
        public Link[] Links;
        public LevelDoor[] Doors;
        public Actor[] Actors;
        public Portal[] Portals = { };
        public int[] Path;
        public JToken Data;

        internal static Level From(Answer answer)
        {
            var level = answer.As<Level>();
            level.Json = answer.Json;
            return level;
        }
    }

    public sealed class Placement
    {
        /// <summary>Null for a carved corridor, which has a Map.</summary>
        public string Piece;
        public string[] Map;
        public string Role, Area;
        public double[] At;
        public double Turn;
        public bool Mirror;
        public int? Parent;
        public JToken Data;
    }

    public sealed class Link
    {
        public int From, To;
        public double[] At, Facing;
        public double Width;
        public string Lock;
        public bool OneWay, Secret;
    }

    public sealed class LevelDoor
    {
        public int Piece;
        public double[] At, Facing;
        public double Width;
        public string Type;
        /// <summary>Null if the door is wall.</summary>
        public int? Link;
    }

    public sealed class Portal
    {
        public string Id;
        public double[] At, Origin;
        public int? In;
        /// <summary>The level behind it. Its text is part of the first level's Json.</summary>
        public Level Level;
    }

    public sealed class Actor
    {
        [JsonProperty("actor")] public string Kind;
        public string Id, Opens, Gives, Source, Name;
        public double[] At, Normal;
        public double Turn, Scale = 1;
        public bool Mirror;
        public int? In;
        public JToken Data;
    }
}
