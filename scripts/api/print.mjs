// Prints the model of the public API as JSON. The one argument, if any, is an include directory.
import { readApi } from './model.mjs';

console.log(JSON.stringify(readApi(process.argv[2]), null, 2));
