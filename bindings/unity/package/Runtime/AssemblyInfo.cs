[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Groundwork.Editors")]
