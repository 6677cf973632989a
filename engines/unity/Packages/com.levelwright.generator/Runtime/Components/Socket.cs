using UnityEngine;

namespace Levelwright
{
    /// <summary>A place in a room for an actor that needs these tags.</summary>
    public sealed class Socket : MonoBehaviour
    {
        public string[] tags = { };
    }
}
