// The types in use are those of Node.js 20, which has no `execve`.
declare namespace NodeJS {
  interface Process {
    execve?(file: string, args: string[], env: ProcessEnv): never;
  }
}
