using System;
using System.Linq;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.Events;

namespace Levelwright
{
    /// <summary>Generates a level on a worker thread, and builds it of prefabs under this object.</summary>
    public sealed class LevelBuilder : MonoBehaviour
    {
        public TextAsset recipe;
        public Room[] rooms = { };
        [Tooltip("Prefabs, named as the recipe's actors are.")] public GameObject[] actors = { };
        public string seed = "1";
        public bool buildOnStart = true;
        public UnityEvent<Level> built = new UnityEvent<Level>();

        Generator generator;
        Task<Opened> baking;
        Transform root;

        async void Start()
        {
            // Unity logs what else is thrown, and a LevelException's text has the cause and a cure.
            try { if (buildOnStart) await BuildAsync(new Request { Seed = seed }); }
            catch (OperationCanceledException) { }
        }

        void OnDestroy() { generator?.Dispose(); }

        /// <summary>Replaces the last level. The rooms and recipe are read once, by the first call that succeeds.</summary>
        public async Task<Level> BuildAsync(Request request)
        {
            var token = destroyCancellationToken;
            generator = generator ?? new Generator();
            if (baking == null || baking.IsFaulted)
            {
                baking = generator.BakeAsync(recipe.text, rooms.Select(room => room.Describe()), token);
                foreach (var warning in (await baking).Warnings) Debug.LogWarning(warning, this);
            }
            await baking;
            var level = await generator.GenerateAsync(request, token);
            token.ThrowIfCancellationRequested();
            Build(level);
            built.Invoke(level);
            return level;
        }

        /// <summary>A point of a level, such as its Start, in this object's own space.</summary>
        public static Vector3 ToUnity(double[] at) => new Vector3((float)at[0], (float)at[2], (float)-at[1]);

        void Build(Level level)
        {
            if (level.View != "top" || level.Unit != 1) throw new NotSupportedException("Rooms are in Unity's axes and units: remove `view` and `unit` from the recipe.");
            if (root) Destroy(root.gameObject);
            root = new GameObject("Level").transform;
            // So that nothing wakes before it is in its place.
            root.gameObject.SetActive(false);
            root.SetParent(transform, false);
            for (var index = 0; index < level.Pieces.Length; index++)
            {
                var piece = level.Pieces[index];
                var prefab = rooms.FirstOrDefault(each => each.name == piece.Piece);
                if (!prefab)
                {
                    Debug.LogWarning($"No prefab in Rooms is named {piece.Piece}, so the level has a gap there.", this);
                    continue;
                }
                // A room is described in its root's own axes, so the root's rotation is no part of it.
                var room = Place(prefab.gameObject, Vector3.zero, piece.At, piece.Turn, piece.Mirror, 1);
                var used = level.Doors.Where(door => door.Piece == index && door.Link != null).ToArray();
                foreach (var door in room.GetComponentsInChildren<Door>(true))
                {
                    var at = root.InverseTransformPoint(door.transform.position);
                    // Far more than rounding moves a door, and less than two doors lie apart.
                    var match = used.FirstOrDefault(each => Vector3.Distance(ToUnity(each.At), at) < 0.05f);
                    door.Join(match == null ? null : level.Links[match.Link.Value]);
                }
            }
            foreach (var actor in level.Actors)
            {
                var prefab = actors.FirstOrDefault(each => each && each.name == actor.Kind);
                if (prefab) Place(prefab, prefab.transform.localEulerAngles, actor.At, actor.Turn, actor.Mirror, (float)actor.Scale).name = actor.Id;
            }
            root.gameObject.SetActive(true);
        }

        Transform Place(GameObject prefab, Vector3 angles, double[] at, double turn, bool mirror, float scale)
        {
            var placed = Instantiate(prefab, root).transform;
            placed.localPosition = ToUnity(at);
            var sign = mirror ? -1 : 1;
            // Unity turns about Y last, so the level's turn adds to the prefab's own.
            placed.localRotation = Quaternion.Euler(angles.x, (float)turn + sign * angles.y, sign * angles.z);
            placed.localScale = Vector3.Scale(placed.localScale, new Vector3(sign * scale, scale, scale));
            return placed;
        }
    }
}
