// What the components use of UnityEngine, after its scripting reference. Things turn only about Y.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 zero => new Vector3();
        internal float[] Numbers => new[] { x, y, z };
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float b) => Scale(a, new Vector3(b, b, b));
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static float Distance(Vector3 a, Vector3 b) => (float)Math.Sqrt((a - b).Numbers.Sum(each => each * each));
    }

    public struct Quaternion
    {
        internal float yaw;
        public static Quaternion Euler(float x, float y, float z) => new Quaternion { yaw = y };

        // Clockwise from above: a quarter turn takes forward (+z) to right (+x).
        public static Vector3 operator *(Quaternion turn, Vector3 v)
        {
            float cos = (float)Math.Cos(turn.yaw * Math.PI / 180), sin = (float)Math.Sin(turn.yaw * Math.PI / 180);
            return new Vector3(v.x * cos + v.z * sin, v.y, v.z * cos - v.x * sin);
        }
    }

    public struct Bounds
    {
        public Vector3 center, size;
        public Bounds(Vector3 center, Vector3 size) { this.center = center; this.size = size; }
        public Vector3 min => center - size * 0.5f;
        public Vector3 max => center + size * 0.5f;
    }

    public class Object
    {
        public virtual string name { get; set; }
        public static implicit operator bool(Object thing) => thing != null;
        public static void Destroy(GameObject thing) { thing.transform.SetParent(null, false); }

        public static GameObject Instantiate(GameObject original, Transform parent)
        {
            var copy = new GameObject(original.name);
            copy.transform.SetParent(parent, false);
            copy.transform.localPosition = original.transform.localPosition;
            copy.transform.localRotation = original.transform.localRotation;
            copy.transform.localScale = original.transform.localScale;
            foreach (var component in original.components) copy.Attach((Component)component.MemberwiseClone());
            foreach (var child in original.transform.children) Instantiate(child.gameObject, copy.transform);
            return copy;
        }
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> components = new List<Component>();
        public readonly Transform transform;
        public GameObject(string name) { this.name = name; transform = new Transform { gameObject = this }; }
        internal Component Attach(Component component) { component.gameObject = this; components.Add(component); return component; }
        public T AddComponent<T>() where T : Component, new() => (T)Attach(new T());
        public void SetActive(bool value) { }
    }

    public class Component : Object
    {
        public GameObject gameObject;
        public Transform transform => gameObject.transform;
        public override string name { get { return gameObject.name; } set { gameObject.name = value; } }

        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            gameObject.components.OfType<T>().Concat(transform.children.SelectMany(child => child.GetComponentsInChildren<T>(true))).ToArray();
    }

    public sealed class Transform : Component
    {
        internal readonly List<Transform> children = new List<Transform>();
        Transform parent;
        public Vector3 localPosition, localScale = new Vector3(1, 1, 1);
        public Quaternion localRotation;
        public Vector3 localEulerAngles => new Vector3(0, localRotation.yaw, 0);
        public object localToWorldMatrix => null;

        public void SetParent(Transform other, bool worldPositionStays) { parent?.children.Remove(this); (parent = other)?.children.Add(this); }
        float Yaw => localRotation.yaw + (parent?.Yaw ?? 0);
        Vector3 ToWorld(Vector3 point) { point = localPosition + localRotation * Vector3.Scale(point, localScale); return parent?.ToWorld(point) ?? point; }
        public Vector3 position => ToWorld(new Vector3());
        public Vector3 forward => Quaternion.Euler(0, Yaw, 0) * new Vector3(0, 0, 1);
        public Vector3 InverseTransformDirection(Vector3 way) => Quaternion.Euler(0, -Yaw, 0) * way;

        public Vector3 InverseTransformPoint(Vector3 point)
        {
            point = Quaternion.Euler(0, -localRotation.yaw, 0) * ((parent?.InverseTransformPoint(point) ?? point) - localPosition);
            return new Vector3(point.x / localScale.x, point.y / localScale.y, point.z / localScale.z);
        }
    }

    public class MonoBehaviour : Component { public System.Threading.CancellationToken destroyCancellationToken => default(System.Threading.CancellationToken); }
    public sealed class TextAsset : Object { public string text; }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public static class Debug { public static void LogWarning(object message, Object context) { Console.Error.WriteLine(message); } }

    public static class Gizmos
    {
        public static object matrix;
        public static void DrawWireCube(Vector3 center, Vector3 size) { }
        public static void DrawRay(Vector3 from, Vector3 direction) { }
    }

    namespace Events { public class UnityEvent<T> { public void Invoke(T argument) { } } }
}
