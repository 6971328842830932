import { type ReactNode, useState } from "react";
import { Blur } from "./Blur";
import type { Attachment } from "./useUploads";

/** A still of an attached file: from the file itself where there is one, and otherwise from the site. */
export function UploadPreview({ item, className }: { item: Attachment; className: string }): ReactNode {
  const [broken, setBroken] = useState<string>();
  const { preview, upload, file, type, alt } = item;
  if (!preview || preview === broken) return upload && <Blur hash={upload.blurhash} className={className} />;
  const props = { src: preview, className, onError: () => setBroken(preview) };
  return file && type === "video" ? (
    <video muted playsInline preload="metadata" {...props} />
  ) : (
    <img alt={alt} {...props} />
  );
}
