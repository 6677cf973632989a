using System;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEngine;

namespace Levelwright
{
    /// <summary>Put this on the root of a room's prefab. The prefab's name is the piece's id.</summary>
    public sealed class Room : MonoBehaviour
    {
        [Tooltip("The space that no other room may take. Doors lie on its sides.")]
        public Bounds bounds = new Bounds(new Vector3(0, 2, 0), new Vector3(8, 4, 8));
        public string[] tags = { };
        public float weight = 1;
        public bool mayTurn = true;

        /// <summary>The room as an entry of <c>pieces</c>.</summary>
        public JObject Describe()
        {
            Vector3 low = bounds.min, high = bounds.max;
            var box = new JArray(Point(new Vector3(low.x, low.y, high.z)), Point(new Vector3(high.x, high.y, low.z)));
            var doors = GetComponentsInChildren<Door>(true).Select(Describe);
            var sockets = GetComponentsInChildren<Socket>(true).Select(socket => new JObject
            {
                ["at"] = PointOf(socket), ["turn"] = Degrees(socket, 90), ["tags"] = new JArray(socket.tags),
            });
            return new JObject
            {
                ["id"] = name, ["tags"] = new JArray(tags), ["weight"] = Tidy(weight), ["turn"] = mayTurn,
                ["boxes"] = new JArray { box }, ["doors"] = new JArray(doors), ["sockets"] = new JArray(sockets),
            };
        }

        JObject Describe(Door door)
        {
            var described = new JObject { ["at"] = PointOf(door), ["facing"] = Degrees(door, 0), ["width"] = Tidy(door.width) };
            if (!string.IsNullOrEmpty(door.type)) described["type"] = door.type;
            return described;
        }

        // To a millimetre, so that the noise of floats moves no door off its wall.
        static double Tidy(double value) => Math.Round(value, 3);

        JArray Point(Vector3 local)
        {
            var point = Vector3.Scale(local, transform.localScale);
            return new JArray(Tidy(point.x), Tidy(-point.z), Tidy(point.y));
        }

        JArray PointOf(Component part) => Point(transform.InverseTransformPoint(part.transform.position));

        // A door faces so many degrees from +x. A socket is turned so many from +z, which lies 90 before +x.
        double Degrees(Component part, double more)
        {
            var way = transform.InverseTransformDirection(part.transform.forward);
            return (Tidy(Math.Atan2(-way.z, way.x) * 180 / Math.PI) + more + 360) % 360;
        }

        void OnDrawGizmos()
        {
            Gizmos.matrix = transform.localToWorldMatrix;
            Gizmos.DrawWireCube(bounds.center, bounds.size);
        }
    }
}
