using System;
using System.Reflection;
using UnityEngine;

namespace UnityEngine
{
    public class GUIContent { public static GUIContent none; public GUIContent(string text, string tooltip) { } }
}

namespace UnityEditor
{
    public enum PlayModeStateChange { ExitingEditMode }
    public struct ObjectChangeEventStream { }
    public class InitializeOnLoadAttribute : Attribute { }
    public class InitializeOnLoadMethodAttribute : Attribute { }
    public class MenuItem : Attribute { public MenuItem(string itemName, bool isValidateFunction = false) { } }
    public class CustomPropertyDrawer : Attribute { public CustomPropertyDrawer(Type type, bool useForChildren) { } }
    public static class Menu { public static void SetChecked(string menuPath, bool isChecked) { } }
    public static class SceneView { public static void RepaintAll() { } }
    public static class AssemblyReloadEvents { public static Action beforeAssemblyReload; }
    public static class EditorGUIUtility { public static float singleLineHeight, standardVerticalSpacing; }

    public static class ObjectChangeEvents
    {
        public delegate void ObjectChangeEventsHandler(ref ObjectChangeEventStream stream);
        public static ObjectChangeEventsHandler changesPublished;
    }

    public static class EditorApplication
    {
        public delegate void CallbackFunction();
        public static CallbackFunction update;
        public static Action<PlayModeStateChange> playModeStateChanged;
        public static double timeSinceStartup;
        public static bool isPlayingOrWillChangePlaymode;
    }

    public abstract class PropertyDrawer
    {
        public FieldInfo fieldInfo;
        public abstract float GetPropertyHeight(SerializedProperty property, GUIContent label);
        public abstract void OnGUI(Rect position, SerializedProperty property, GUIContent label);
    }

    public class SerializedProperty
    {
        public bool isExpanded;
        public string displayName;
        public float floatValue;
        public long longValue;
        public SerializedProperty FindPropertyRelative(string relativePropertyPath) => this;
    }

    public static class EditorGUI
    {
        public static int indentLevel;
        public static bool Foldout(Rect position, bool foldout, GUIContent content, bool toggleOnLabelClick) => foldout;
        public static void Slider(Rect position, SerializedProperty property, float left, float right, GUIContent label) { }
        public static void IntSlider(Rect position, SerializedProperty property, int left, int right, GUIContent label) { }
        public static bool PropertyField(Rect position, SerializedProperty property, GUIContent label) => false;
        public static Color ColorField(Rect position, GUIContent label, Color value, bool showEyedropper, bool showAlpha, bool hdr) => value;
        public static Vector3 Vector3Field(Rect position, GUIContent label, Vector3 value) => value;
        public static Rect PrefixLabel(Rect totalPosition, GUIContent label) => totalPosition;
        public static GUIContent BeginProperty(Rect totalPosition, GUIContent label, SerializedProperty property) => label;
        public static void EndProperty() { }
        public static void BeginChangeCheck() { }
        public static bool EndChangeCheck() => false;
    }
}

namespace UnityEditor.SceneManagement
{
    public static class EditorSceneManager { public static Action<UnityEngine.SceneManagement.Scene, bool> sceneClosing; }
}
