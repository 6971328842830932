import { type Location, useLocation, useNavigate } from "react-router";

export type ModalState = { background?: Location } | null;

/** The `state` for a link to a modal route, which then opens over the present page. */
export function useModalState(): ModalState {
  const location = useLocation();
  return { background: (location.state as ModalState)?.background ?? location };
}

export function useOpenModal(): (path: string) => void {
  const navigate = useNavigate();
  const state = useModalState();
  return (path) => void navigate(path, { state });
}

/** Closes a modal route. One that was opened by its address has no page to go back to, and gives way to `fallback`. */
export function useCloseModal(fallback: string): () => void {
  const navigate = useNavigate();
  const state = useLocation().state as ModalState;
  return () => void (state?.background ? navigate(-1) : navigate(fallback, { replace: true }));
}
