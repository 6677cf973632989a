// mono trials.exe TRIAL ARGUMENT...: prints what the trial gives, with a zero byte after each part.
using System;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Levelwright;
using Newtonsoft.Json;
using UnityEngine;

static class Trials
{
    static readonly StreamWriter Output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false));

    static void Tell(object part) { Output.Write((part as string ?? JsonConvert.SerializeObject(part)) + "\0"); }

    static void Main(string[] arguments)
    {
        var texts = arguments.Skip(1).Select(File.ReadAllText).ToArray();
        var trial = arguments[0] == "level" ? MakeLevel(texts[0], texts[1]) : arguments[0] == "order" ? InOrder(texts[0]) : arguments[0] == "mishaps" ? Mishaps(texts[0]) : BuildScene(texts[0]);
        trial.Wait();
        Output.Flush();
    }

    static async Task MakeLevel(string bundle, string request)
    {
        using (var generator = new Generator())
        {
            await generator.OpenAsync(bundle);
            var level = await generator.GenerateAsync(JsonConvert.DeserializeObject<Request>(request));
            Tell(level.Json);
            Tell(new object[] { level.Seed, level.Pieces.Select(piece => piece.Piece), level.Actors.Select(actor => actor.Kind), level.Links.Select(link => link.Lock) });
            if (level.Json.Contains("\n  \"terrain\":")) Tell((await generator.HeightsAsync()).Heights);
            else await Failure(async () => Tell((await generator.NavAsync()).Cells.Select(cell => (int)cell)));
        }
    }

    // Nothing is awaited until all is asked. On a thread of the pool, .NET would start the last task first.
    static Task InOrder(string recipe) => Task.Run(async () =>
    {
        using (var generator = new Generator())
        {
            var baking = generator.BakeAsync(recipe);
            var dropped = generator.NavAsync(new CancellationToken(true));
            var levels = Enumerable.Range(1, 8).Select(seed => generator.GenerateAsync(new Request { Seed = seed.ToString() })).ToArray();
            var nav = generator.NavAsync();
            await baking;
            await Failure(() => dropped);
            Tell((await Task.WhenAll(levels)).Select(level => level.Seed));
            Tell((await nav).Cells.Select(cell => (int)cell));
        }
    });

    static async Task Failure(Func<Task> work)
    {
        try { await work(); }
        catch (LevelException error) { Tell(error.Message); }
        catch (OperationCanceledException) { Tell("cancelled"); }
        catch (ObjectDisposedException) { Tell("disposed"); }
    }

    static async Task Mishaps(string endless)
    {
        var forever = new Request { Seed = "7", Budget = 1e9 };
        var generator = new Generator();
        await Failure(() => generator.BakeAsync("format: 1\nlayout: { kind: rout }\n"));
        await generator.BakeAsync(endless);
        await Failure(() => generator.GenerateAsync(forever, new CancellationTokenSource(200).Token));
        await Failure(() => generator.NavAsync());
        var running = generator.GenerateAsync(forever);
        await Task.Delay(500);
        generator.Dispose();
        await Failure(() => running);
        await Failure(() => generator.NavAsync());
        using (var small = new Generator(1 << 20)) await Failure(() => small.BakeAsync(endless));
    }

    static T Child<T>(Component parent, Vector3 at, float turn) where T : Component, new()
    {
        var child = new GameObject("child");
        child.transform.SetParent(parent.transform, false);
        child.transform.localPosition = at;
        child.transform.localRotation = Quaternion.Euler(0, turn, 0);
        return child.AddComponent<T>();
    }

    // No side mirrors another, and the pivot is in a corner, so that a wrong axis or turn shows.
    static Room Prefab(string name, float scale)
    {
        var room = new GameObject(name).AddComponent<Room>();
        room.transform.localPosition = new Vector3(30, 1, 7);
        room.transform.localRotation = Quaternion.Euler(0, 25, 0);
        room.transform.localScale = new Vector3(scale, scale, scale);
        room.bounds = new Bounds(new Vector3(5, 2, 3), new Vector3(10, 4, 6));
        Child<Door>(room, new Vector3(3, 0, 6), 0);
        Child<Door>(room, new Vector3(10, 0, 2), 90);
        Child<Door>(room, new Vector3(0, 0, 4), 270);
        Child<Socket>(room, new Vector3(6, 0, 2), 90).tags = new[] { "loot" };
        return room;
    }

    static object Pose(Component part) => new { at = part.transform.position.Numbers, way = part.transform.forward.Numbers };

    static async Task BuildScene(string recipe)
    {
        var builder = new GameObject("builder").AddComponent<LevelBuilder>();
        builder.transform.localRotation = Quaternion.Euler(0, 40, 0);
        builder.recipe = new TextAsset { text = recipe };
        builder.rooms = new[] { Prefab("hall", 1), Prefab("nave", 1.5f) };
        // A model that faces sideways, put right by its root's rotation.
        var chest = new GameObject("chest").transform;
        chest.localRotation = Quaternion.Euler(0, 90, 0);
        Child<Chest>(chest, Vector3.zero, -90);
        builder.actors = new[] { null, chest.gameObject };
        await builder.BuildAsync(new Request { Seed = "first" });
        Tell((await builder.BuildAsync(new Request { Seed = "2020-01-01T00:00:00Z" })).Json);
        var doors = builder.GetComponentsInChildren<Door>(true);
        Tell(doors.Where(door => door.Link != null).GroupBy(door => door.Link).Select(pair => pair.Select(Pose)));
        Tell(builder.GetComponentsInChildren<Chest>(true).Select(Pose));
        Tell(builder.GetComponentsInChildren<Socket>(true).Select(Pose));
    }

    sealed class Chest : MonoBehaviour { }
}
