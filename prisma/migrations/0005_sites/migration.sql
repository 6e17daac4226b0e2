-- CreateEnum
CREATE TYPE "CrawlState" AS ENUM ('opening', 'preview', 'crawling', 'paused', 'done', 'stopped');

-- CreateEnum
CREATE TYPE "FrontierState" AS ENUM ('waiting', 'taken', 'ended', 'visited', 'excluded', 'robots', 'unsafe', 'file', 'long');

-- AlterEnum
ALTER TYPE "CaptureOutcome" ADD VALUE 'not_followed';

-- AlterTable
ALTER TABLE "Capture" ADD COLUMN     "httpStatus" INTEGER;

-- AlterTable
ALTER TABLE "Corpus" ADD COLUMN     "groupsChangedBy" TEXT,
ADD COLUMN     "groupsVersion" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Page" ADD COLUMN     "groupPin" TEXT;

-- CreateTable
CREATE TABLE "Crawl" (
    "id" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "state" "CrawlState" NOT NULL,
    "message" TEXT,
    "notes" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "robotsTxt" TEXT,
    "opened" BOOLEAN NOT NULL DEFAULT false,
    "signIns" INTEGER NOT NULL DEFAULT 0,
    "signInRun" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Crawl_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CrawlPattern" (
    "crawlId" TEXT NOT NULL,
    "pattern" TEXT NOT NULL,
    "parent" TEXT NOT NULL,
    "seen" INTEGER NOT NULL DEFAULT 0,
    "taken" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "CrawlPattern_pkey" PRIMARY KEY ("crawlId","pattern")
);

-- CreateTable
CREATE TABLE "CrawlUrl" (
    "crawlId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "state" "FrontierState" NOT NULL,
    "pattern" TEXT,
    "depth" INTEGER NOT NULL,
    "priority" INTEGER NOT NULL,
    "captureId" TEXT,
    "signIn" BOOLEAN NOT NULL DEFAULT false,
    "links" TEXT[] DEFAULT ARRAY[]::TEXT[],

    CONSTRAINT "CrawlUrl_pkey" PRIMARY KEY ("crawlId","key")
);

-- CreateTable
CREATE TABLE "Access" (
    "id" TEXT NOT NULL,
    "origin" TEXT,
    "savedFor" TEXT,
    "kinds" TEXT[],
    "sealed" BYTEA NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 0,
    "changedBy" TEXT,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Access_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "CrawlUrl_crawlId_state_pattern_priority_key_idx" ON "CrawlUrl"("crawlId", "state", "pattern", "priority", "key");

-- CreateIndex
CREATE INDEX "CrawlUrl_captureId_idx" ON "CrawlUrl"("captureId");

-- CreateIndex
CREATE UNIQUE INDEX "Access_savedFor_key" ON "Access"("savedFor");

-- AddForeignKey
ALTER TABLE "Crawl" ADD CONSTRAINT "Crawl_id_fkey" FOREIGN KEY ("id") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CrawlPattern" ADD CONSTRAINT "CrawlPattern_crawlId_fkey" FOREIGN KEY ("crawlId") REFERENCES "Crawl"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CrawlUrl" ADD CONSTRAINT "CrawlUrl_crawlId_fkey" FOREIGN KEY ("crawlId") REFERENCES "Crawl"("id") ON DELETE CASCADE ON UPDATE CASCADE;
