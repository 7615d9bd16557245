using UnityEngine;

namespace Groundwork.Components
{
    static class Disposal
    {
        /// <summary>Unity has one way to destroy an object in play mode, and another out of it.</summary>
        public static void Destroy(Object made)
        {
            if (Application.isPlaying)
            {
                Object.Destroy(made);
            }
            else
            {
                Object.DestroyImmediate(made);
            }
        }
    }
}
