using System;
using UnityEditor;
using UnityEngine;

namespace Groundwork.Editors
{
    /// <summary>Draws any parameters from the library's own table: its range, unit and help.</summary>
    [CustomPropertyDrawer(typeof(Parameters), true)]
    sealed class ParametersDrawer : PropertyDrawer
    {
        // Over a wider range, a slider could not pick the usual values.
        const double WidestSlider = 200;

        ParamTable table;

        static float RowHeight => EditorGUIUtility.singleLineHeight + EditorGUIUtility.standardVerticalSpacing;

        ParamTable Table => table ?? (table = ((Parameters)Activator.CreateInstance(
            fieldInfo.FieldType.GetElementType() ?? FirstArgumentOrSelf(fieldInfo.FieldType))).Table);

        public override float GetPropertyHeight(SerializedProperty property, GUIContent label) =>
            RowHeight * (1 + (property.isExpanded ? Table.Rows.Count : 0));

        public override void OnGUI(Rect area, SerializedProperty property, GUIContent label)
        {
            area.height = EditorGUIUtility.singleLineHeight;
            property.isExpanded = EditorGUI.Foldout(area, property.isExpanded, label, true);
            if (!property.isExpanded)
            {
                return;
            }
            EditorGUI.indentLevel++;
            foreach (ParamInfo row in Table.Rows)
            {
                area.y += RowHeight;
                DrawRow(area, property.FindPropertyRelative(row.Field), row);
            }
            EditorGUI.indentLevel--;
        }

        static Type FirstArgumentOrSelf(Type type) => type.IsGenericType ? type.GetGenericArguments()[0] : type;

        static void DrawRow(Rect area, SerializedProperty field, ParamInfo row)
        {
            var label =
                new GUIContent(row.Unit == "" ? field.displayName : $"{field.displayName} ({row.Unit})", row.Help);
            bool slides = row.Max - row.Min <= WidestSlider;
            if (row.Kind == ParamKind.Vec3 || row.Kind == ParamKind.Color)
            {
                DrawTriple(area, field, row, label);
            }
            else if (row.Kind == ParamKind.Float && slides)
            {
                EditorGUI.Slider(area, field, (float)row.Min, (float)row.Max, label);
            }
            else if (row.Kind == ParamKind.Uint && slides)
            {
                EditorGUI.IntSlider(area, field, (int)row.Min, (int)row.Max, label);
            }
            else
            {
                EditorGUI.BeginChangeCheck();
                EditorGUI.PropertyField(area, field, label);
                bool changed = EditorGUI.EndChangeCheck();
                if (changed && row.Kind == ParamKind.Float)
                {
                    field.floatValue = (float)row.Clamp(field.floatValue);
                }
                else if (changed && row.Kind == ParamKind.Uint)
                {
                    field.longValue = (long)row.Clamp(field.longValue);
                }
            }
        }

        static void DrawTriple(Rect area, SerializedProperty field, ParamInfo row, GUIContent label)
        {
            SerializedProperty[] parts = Array.ConvertAll(new[] { "X", "Y", "Z" }, field.FindPropertyRelative);
            var value = new Vector3(parts[0].floatValue, parts[1].floatValue, parts[2].floatValue);
            label = EditorGUI.BeginProperty(area, label, field);
            EditorGUI.BeginChangeCheck();
            if (row.Kind == ParamKind.Color)
            {
                // The library's colours are linear, and the picker's are sRGB.
                Color shown = new Color(value.x, value.y, value.z).gamma;
                Color picked = EditorGUI.ColorField(area, label, shown, true, false, row.Max > 1).linear;
                value = new Vector3(picked.r, picked.g, picked.b);
            }
            else
            {
                value = EditorGUI.Vector3Field(EditorGUI.PrefixLabel(area, label), GUIContent.none, value);
            }
            if (EditorGUI.EndChangeCheck())
            {
                for (int i = 0; i < parts.Length; i++)
                {
                    parts[i].floatValue = (float)row.Clamp(value[i]);
                }
            }
            EditorGUI.EndProperty();
        }
    }
}
