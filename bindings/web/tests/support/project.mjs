// A game's project outside the checkout, with the packed tarball installed in it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { createServer, preview } from 'vite';
import { PACKAGE } from '../../tools/paths.mjs';
import { openPage } from './browser.mjs';

const LOCAL = { host: '127.0.0.1', port: 0 };

export class Project {
  folder = mkdtempSync(join(tmpdir(), 'groundwork game '));
  vite = { root: this.folder, configFile: false, logLevel: 'error' };

  constructor() {
    after(() => rmSync(this.folder, { recursive: true }));
    this.write('package.json', '{ "type": "module" }');
    this.tarball = this.run('npm', 'pack', '--silent', '--ignore-scripts', PACKAGE).trim();
  }

  path = (name) => join(this.folder, name);
  read = (name) => readFileSync(this.path(name), 'utf8');
  run = (program, ...options) =>
    execFileSync(program, options, { cwd: this.folder, encoding: 'utf8' });
  node = (...options) => this.run(process.execPath, ...options);

  write(name, text) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text);
  }

  install(...packages) {
    const quiet = ['--loglevel=error', '--no-audit', '--no-fund', '--ignore-scripts'];
    this.run('npm', 'install', '--prefer-offline', ...quiet, ...packages);
  }

  /** Takes packages from the checkout, at the versions of its lock file. */
  link(...packages) {
    for (const name of packages.map((each) => join('node_modules', each))) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      symlinkSync(join(PACKAGE, name), this.path(name), 'junction');
    }
  }

  tsc(...options) {
    const compiler = join(PACKAGE, 'node_modules/typescript/bin/tsc');
    return this.node(compiler, '--strict', '--target', 'es2022', ...options);
  }

  /** Checks the types of code that is meant for a bundler. */
  checkTypes(...files) {
    const bundled = ['--module', 'esnext', '--moduleResolution', 'bundler', '--jsx', 'react-jsx'];
    this.tsc(...bundled, '--skipLibCheck', '--noEmit', ...files);
  }

  writePage(name, script) {
    this.write(name, `<link rel="icon" href="data:,"><script type="module">${script}</script>`);
  }

  async devServer() {
    // A build in this process has set it to "production".
    process.env.NODE_ENV = 'development';
    return (await createServer({ ...this.vite, server: LOCAL })).listen();
  }

  /** Serves a folder's files as they are. */
  serve(outDir) {
    return preview({ ...this.vite, build: { outDir }, preview: LOCAL });
  }
}

/** Opens a page, checks it, and closes the server. The page may warn only as `tolerated` matches. */
export async function visit(browser, server, path, check, tolerated = /^$/) {
  try {
    const { page, complaints } = await openPage(browser, server.resolvedUrls.local[0] + path, {
      viewport: { width: 480, height: 300 },
    });
    await check(page);
    assert.deepEqual(
      complaints.filter((complaint) => !tolerated.test(complaint)),
      [],
    );
    await page.close();
  } finally {
    await server.close();
  }
}
