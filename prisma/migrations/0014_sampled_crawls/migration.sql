-- AlterEnum
ALTER TYPE "FrontierState" ADD VALUE 'trap';
ALTER TYPE "FrontierState" ADD VALUE 'twin';

-- AlterTable
ALTER TABLE "CrawlUrl" ADD COLUMN     "standsForTwins" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "twins" TEXT;

-- AlterTable
ALTER TABLE "Worker" ADD COLUMN     "keyPrint" TEXT,
ADD COLUMN     "processSpace" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "version" TEXT NOT NULL DEFAULT '';

-- CreateIndex
CREATE INDEX "CrawlUrl_crawlId_twins_idx" ON "CrawlUrl"("crawlId", "twins");
