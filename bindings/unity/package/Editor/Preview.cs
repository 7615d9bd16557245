using System;
using Groundwork.Components;
using UnityEditor;

namespace Groundwork.Editors
{
    /// <summary>
    /// Runs the scene's world in edit mode, and has each component show what it does. It starts
    /// afresh after each edit, and changes nothing in the scene.
    /// </summary>
    [InitializeOnLoad]
    static class Preview
    {
        const string Menu = "Tools/Groundwork/Preview";
        const double RepeatSeconds = 6;
        const double SettleSeconds = 0.3;
        const double LongestFrame = 0.1;

        static bool isOn;
        static GroundworkWorld host;
        static double openAt, demonstrateAt, lastUpdate;

        static Preview()
        {
            EditorApplication.update += Update;
            EditorApplication.playModeStateChanged += change => Stop();
            AssemblyReloadEvents.beforeAssemblyReload += Stop;
            ObjectChangeEvents.changesPublished += (ref ObjectChangeEventStream changes) => Close();
            UnityEditor.SceneManagement.EditorSceneManager.sceneClosing += (scene, removing) => Stop();
        }

        [MenuItem(Menu)]
        static void Toggle()
        {
            Close();
            isOn = !isOn;
        }

        [MenuItem(Menu, true)]
        static bool CanToggle()
        {
            UnityEditor.Menu.SetChecked(Menu, isOn);
            return !EditorApplication.isPlayingOrWillChangePlaymode;
        }

        static void Stop()
        {
            Close();
            isOn = false;
        }

        static void Close()
        {
            // Not Unity's own null: a host that has just been deleted still has a world to free.
            if (!ReferenceEquals(host, null))
            {
                host.Close();
                SceneView.RepaintAll();
            }
            host = null;
            openAt = EditorApplication.timeSinceStartup + SettleSeconds;
        }

        static void Update()
        {
            double now = EditorApplication.timeSinceStartup;
            if (!isOn || now < openAt)
            {
                return;
            }
            try
            {
                Advance(now);
            }
            catch
            {
                Stop();
                throw;
            }
        }

        static void Advance(double now)
        {
            if (ReferenceEquals(host, null))
            {
                host = SceneGeometry.Active<GroundworkWorld>().Find(each => each.enabled)
                    ?? throw new InvalidOperationException("A preview needs an enabled GroundworkWorld.");
                host.Open();
                demonstrateAt = lastUpdate = now;
            }
            // What was deleted is still a member until the change is published.
            if (host == null || host.Members.Exists(member => member == null))
            {
                Close();
                return;
            }
            if (now >= demonstrateAt)
            {
                host.Members.ForEach(member => member.Attempt(member.Demonstrate));
                demonstrateAt = now + RepeatSeconds;
            }
            for (int ticks = host.World.Accumulate(Math.Min(now - lastUpdate, LongestFrame)); ticks > 0; ticks--)
            {
                host.Step();
                SceneView.RepaintAll();
            }
            lastUpdate = now;
        }
    }
}
