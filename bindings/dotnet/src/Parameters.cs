using System;
using System.Collections.Generic;
using System.Linq;

namespace Groundwork
{
    /// <summary>
    /// What is tunable about a thing. Calls copy it, and take null for all the defaults.
    /// </summary>
    [Serializable]
    public abstract unsafe class Parameters
    {
        internal Parameters() { }

        /// <summary>Each field's range, unit and help, for tools.</summary>
        public ParamTable Table => ParamTable.Of(NativeTable);

        internal abstract NativeParamTable* NativeTable { get; }

        /// <summary>Throws for a field that is out of range, as a call that took it would.</summary>
        public abstract void Check();

        internal void Check(void* raw)
        {
            NativeError error;
            GroundworkException.Check(Native.gw_params_check(NativeTable, raw, &error), &error);
        }
    }

    /// <summary>The rows of one kind of <see cref="Parameters"/>.</summary>
    public sealed unsafe class ParamTable
    {
        readonly NativeParamTable* native;

        ParamTable(NativeParamTable* native)
        {
            this.native = native;
            Name = Utf8.Read(native->Name);
            var rows = new ParamInfo[native->Count];
            for (int i = 0; i < rows.Length; i++)
            {
                rows[i] = new ParamInfo(((NativeParamInfo*)native->Params)[i]);
            }
            Rows = rows;
        }

        /// <summary>Every table of the library.</summary>
        public static IReadOnlyList<ParamTable> All { get; } = ReadAll();

        /// <summary>As C spells it: "gw_fire_params".</summary>
        public string Name { get; }

        /// <summary>In the order of the fields.</summary>
        public IReadOnlyList<ParamInfo> Rows { get; }

        internal static ParamTable Of(NativeParamTable* native)
        {
            for (int i = 0; ; i++)
            {
                if (All[i].native == native)
                {
                    return All[i];
                }
            }
        }

        static List<ParamTable> ReadAll()
        {
            var tables = new List<ParamTable>();
            while (Native.gw_param_table_at(tables.Count) != null)
            {
                tables.Add(new ParamTable(Native.gw_param_table_at(tables.Count)));
            }
            return tables;
        }
    }

    /// <summary>One parameter.</summary>
    public sealed class ParamInfo
    {
        internal ParamInfo(NativeParamInfo native)
        {
            Name = Utf8.Read(native.Name);
            Field = string.Concat(Name.Split('_').Select(Capitalised));
            Unit = Utf8.Read(native.Unit);
            Help = Utf8.Read(native.Help);
            Kind = native.Kind;
            Min = native.Min;
            Max = native.Max;
        }

        /// <summary>As C, scene files and exceptions spell it: "flame_radius".</summary>
        public string Name { get; }

        /// <summary>As C# spells it: "FlameRadius".</summary>
        public string Field { get; }

        /// <summary>Empty for a plain number.</summary>
        public string Unit { get; }

        /// <summary>A sentence or two.</summary>
        public string Help { get; }

        /// <summary>What it holds.</summary>
        public ParamKind Kind { get; }

        /// <summary>The least value allowed, of each number of a vector or a colour.</summary>
        public double Min { get; }

        /// <summary>The greatest.</summary>
        public double Max { get; }

        /// <summary>The nearest allowed value. NaN becomes the least.</summary>
        public double Clamp(double value) => value > Max ? Max : value >= Min ? value : Min;

        static string Capitalised(string word) => char.ToUpperInvariant(word[0]) + word.Substring(1);
    }
}
