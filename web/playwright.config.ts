import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "benchmarks", testDir: "benchmarks", workers: 1, timeout: 0 },
  ],
  outputDir: "../target/web/test-results",
  fullyParallel: true,
  workers: 2,
  // Only a hang should reach these.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: { executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim() },
  },
});
