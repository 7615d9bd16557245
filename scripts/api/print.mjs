// Prints the model of the public API as JSON. The one argument, if any, is an include directory.
import { readBindings } from './bindings.mjs';

console.log(JSON.stringify(readBindings(process.argv[2]), null, 2));
