/** What the user can mend. Its message names the cause and the way out, and is shown without a stack. */
export class Failure extends Error {}

/** Runs a command's work, and turns a failure or a wrong flag into a message and an exit code. */
export async function runCommand(helpCommand, work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof Failure) console.error(error.message);
    else if (String(error.code).startsWith("ERR_PARSE_ARGS"))
      console.error(`${error.message.split(". ")[0]}.\nFor the flags, run: ${helpCommand}`);
    else throw error;
    process.exitCode = 1;
  }
}
