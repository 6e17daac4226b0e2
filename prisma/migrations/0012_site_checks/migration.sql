-- AlterTable
ALTER TABLE "Capture" ADD COLUMN     "approved" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "exchange" JSONB;

-- AlterTable
ALTER TABLE "Corpus" ADD COLUMN     "ignore" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "Import" ADD COLUMN     "checksLinks" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "robotsTxt" TEXT;

UPDATE "Import" SET "robotsTxt" = crawl."robotsTxt" FROM "Crawl" AS crawl WHERE crawl.id = "Import".id;

-- AlterTable
ALTER TABLE "Crawl" DROP COLUMN "robotsTxt";

-- CreateTable
CREATE TABLE "LinkCheck" (
    "importId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "answer" JSONB,

    CONSTRAINT "LinkCheck_pkey" PRIMARY KEY ("importId","key")
);

-- CreateTable
CREATE TABLE "Approval" (
    "id" TEXT NOT NULL,
    "corpusId" TEXT NOT NULL,
    "withId" TEXT,
    "device" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "pages" INTEGER NOT NULL,
    "findings" INTEGER NOT NULL,
    "waived" TEXT[],
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Approval_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Watch" (
    "corpusId" TEXT NOT NULL,
    "schedule" TEXT NOT NULL,
    "webhook" BYTEA,
    "version" INTEGER NOT NULL DEFAULT 0,
    "changedBy" TEXT,
    "dueAfter" TIMESTAMPTZ(3) NOT NULL,
    "runId" TEXT,
    "reported" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "checkedAt" TIMESTAMPTZ(3),
    "message" TEXT,

    CONSTRAINT "Watch_pkey" PRIMARY KEY ("corpusId")
);

-- CreateIndex
CREATE INDEX "Approval_corpusId_id_idx" ON "Approval"("corpusId", "id");

-- AddForeignKey
ALTER TABLE "LinkCheck" ADD CONSTRAINT "LinkCheck_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Approval" ADD CONSTRAINT "Approval_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Watch" ADD CONSTRAINT "Watch_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus"("id") ON DELETE CASCADE ON UPDATE CASCADE;
