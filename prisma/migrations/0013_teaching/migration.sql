-- AlterEnum
ALTER TYPE "LabelAction" ADD VALUE 'accept';

-- AlterTable
ALTER TABLE "Capture" ADD COLUMN     "excerpt" TEXT;

-- AlterTable
ALTER TABLE "Corpus" ADD COLUMN     "markup" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "recaptured" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Evaluation" ADD COLUMN     "labelRevision" INTEGER;

-- AlterTable
ALTER TABLE "ImportRow" ADD COLUMN     "byModel" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Page" ADD COLUMN     "byModel" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "rendered" BOOLEAN NOT NULL DEFAULT true;

-- CreateTable
CREATE TABLE "Guess" (
    "pageId" TEXT NOT NULL,
    "captureId" TEXT NOT NULL,
    "modelId" TEXT NOT NULL,
    "categoryId" TEXT NOT NULL,
    "confidence" DOUBLE PRECISION NOT NULL,
    "unsure" BOOLEAN NOT NULL,
    "noneOfThese" BOOLEAN NOT NULL,
    "runnersUp" JSONB NOT NULL,
    "uncertainty" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Guess_pkey" PRIMARY KEY ("pageId")
);

-- CreateTable
CREATE TABLE "ReviewClaim" (
    "pageId" TEXT NOT NULL,
    "reviewer" TEXT NOT NULL,
    "until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "ReviewClaim_pkey" PRIMARY KEY ("pageId")
);

-- CreateTable
CREATE TABLE "SpotCheck" (
    "corpusId" TEXT NOT NULL,
    "population" INTEGER NOT NULL,
    "guesses" JSONB NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "SpotCheck_pkey" PRIMARY KEY ("corpusId")
);

-- AddForeignKey
ALTER TABLE "Guess" ADD CONSTRAINT "Guess_pageId_fkey" FOREIGN KEY ("pageId") REFERENCES "Page"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReviewClaim" ADD CONSTRAINT "ReviewClaim_pageId_fkey" FOREIGN KEY ("pageId") REFERENCES "Page"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SpotCheck" ADD CONSTRAINT "SpotCheck_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus"("id") ON DELETE CASCADE ON UPDATE CASCADE;

UPDATE "Corpus" SET recaptured = true WHERE id IN (
  SELECT "corpusId" FROM "Page" WHERE id IN (
    SELECT "pageId" FROM "Capture" WHERE outcome = 'ok' GROUP BY "pageId" HAVING count(*) > 1));
