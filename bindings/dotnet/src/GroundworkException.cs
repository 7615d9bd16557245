using System;
using System.Text;

namespace Groundwork
{
    /// <summary>The library refused a call, and changed nothing.</summary>
    public sealed class GroundworkException : Exception
    {
        internal GroundworkException(ResultCode code, string field, string message) : base(message)
        {
            Code = code;
            Field = field;
        }

        /// <summary>The kind of fault.</summary>
        public ResultCode Code { get; }

        /// <summary>The argument or parameter at fault, as C spells it: "flame_radius".</summary>
        public string Field { get; }

        internal static GroundworkException Invalid(string field, string fault) =>
            new GroundworkException(ResultCode.Invalid, field, $"{field} {fault}");

        internal static unsafe void Check(ResultCode code, NativeError* error)
        {
            if (code != ResultCode.Ok)
            {
                throw new GroundworkException(code, Utf8.Read(error->field), Utf8.Read(error->message));
            }
        }
    }

    internal static unsafe class Utf8
    {
        public static string Read(IntPtr text) => Read((byte*)text);

        public static string Read(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return Encoding.UTF8.GetString(text, length);
        }
    }
}
