// For draws that write depth alone.
void main()
{
}
