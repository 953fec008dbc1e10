// scripts/test web builds the site and installs the npm package, and then runs these tests.
import { defineConfig } from "@playwright/test";
import which from "which";

const PORT = 4517;

export default defineConfig({
  testDir: "tests",
  outputDir: "../build/playwright",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    // The site is served from a folder, as a host of many projects would serve it.
    baseURL: `http://localhost:${PORT}/some/folder/`,
    actionTimeout: 20_000,
    viewport: { width: 1400, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath: process.env.CHROMIUM ?? which.sync("chromium") },
  },
  webServer: { command: `node_modules/.bin/vite preview --strictPort --port ${PORT} --base /some/folder/`, port: PORT },
});
