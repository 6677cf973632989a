using System;
using System.Runtime.InteropServices;

namespace Levelwright
{
    /// <summary>A generator of levelwright.h.</summary>
    sealed class Native : SafeHandle
    {
#if (UNITY_IOS || UNITY_TVOS) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "levelwright";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        public Native() : base(IntPtr.Zero, true) { SetHandle(lw_open(IntPtr.Zero)); }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            lw_close(handle);
            return true;
        }

        [DllImport(Library, CallingConvention = C)] static extern IntPtr lw_open(IntPtr bundle);
        [DllImport(Library, CallingConvention = C)] static extern void lw_close(IntPtr generator);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr lw_ask(Native generator, byte[] request);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr lw_bytes(Native generator, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)] public static extern void lw_cancel(Native generator);
        [DllImport(Library, CallingConvention = C)] public static extern void lw_resume(Native generator);
        [DllImport(Library, CallingConvention = C)] public static extern void lw_limit(Native generator, UIntPtr heap, UIntPtr stack);
    }
}
