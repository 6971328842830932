import { refusalOf, unreachable } from "./error";

const patience = 30_000;

/** Gives a successful response, or throws an ApiError. */
export async function send(request: Request): Promise<Response> {
  const signal = AbortSignal.any([request.signal, AbortSignal.timeout(patience)]);
  const response = await fetch(request, { signal }).catch((cause) => {
    throw request.signal.aborted ? cause : unreachable();
  });
  if (!response.ok) throw await refusalOf(response);
  return response;
}
