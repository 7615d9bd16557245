using UnityEngine;
using UnityEngine.Rendering;

namespace Groundwork.Components
{
    /// <summary>Gives the shaders the sun and the sky, which each pipeline names differently.</summary>
    static class SceneLight
    {
        // Groundwork/Ground needs them in the editor too, with no world open.
#if UNITY_EDITOR
        [UnityEditor.InitializeOnLoadMethod]
        static void ShareWhileEditing() => UnityEditor.EditorApplication.update += Share;
#endif

        public static void Share()
        {
            Light sun = RenderSettings.sun;
            Shader.SetGlobalVector("u_sun_direction", sun != null ? -sun.transform.forward : Vector3.up);
            Vector4 color = sun != null ? (Vector4)sun.color.linear * sun.intensity : Vector4.zero;
            Shader.SetGlobalVector("u_sun_color", color);
            SphericalHarmonicsL2 sky = RenderSettings.ambientProbe;
            Shader.SetGlobalVector("u_ambient_color", new Vector3(sky[0, 0], sky[1, 0], sky[2, 0]));
        }
    }
}
