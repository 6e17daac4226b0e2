-- AlterTable
ALTER TABLE "Import" ADD COLUMN     "markupModelId" TEXT;

-- AlterTable
ALTER TABLE "ImportRow" ADD COLUMN     "ending" JSONB;

-- AlterTable
ALTER TABLE "Model" ADD COLUMN     "markup" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Prediction" ADD COLUMN     "early" JSONB;
