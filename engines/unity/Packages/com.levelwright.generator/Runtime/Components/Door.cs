using System;
using UnityEngine;

namespace Levelwright
{
    /// <summary>Put this at the middle of a doorway's sill, with its blue axis pointing out of the room.</summary>
    public sealed class Door : MonoBehaviour
    {
        public float width = 2;
        public string type = "";
        [Tooltip("Active if the door joins another room.")] public GameObject whenJoined;
        [Tooltip("Active if it joins none: the wall that fills it.")] public GameObject whenWall;

        /// <summary>Its link, with any lock. Null if it is wall.</summary>
        [NonSerialized] public Link Link;

        internal void Join(Link link)
        {
            Link = link;
            if (whenJoined) whenJoined.SetActive(link != null);
            if (whenWall) whenWall.SetActive(link == null);
        }

        void OnDrawGizmos() { Gizmos.DrawRay(transform.position, transform.forward); }
    }
}
